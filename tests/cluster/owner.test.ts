import type { Checkpoint } from '@spillway/shared/routes';
import { formatLink } from '@spillway/shared/sync/replica/connection';
import { expect, test } from 'vitest';
import { testPlayer, until } from '../../packages/server/src/testing/fixtures';
import { joinRaw } from '../../packages/server/src/testing/raw-client';
import { request, requestJson } from '../requests';
import { startCluster } from './cluster';
import { brick, POUR } from './crowd';

test('what an owner asks of one process reaches the room in the other', async () => {
  const cluster = await startCluster();
  const { id, links } = cluster.worlds[0];
  const [holder, other] = cluster.nodes;
  const owner = formatLink(other.origin, links.owner);
  // Whoever joins through the first process has it open the world, also after a restore.
  const pupil = await testPlayer(formatLink(holder.origin, links.edit));
  const watcher = await joinRaw(formatLink(holder.origin, links.view));

  // If the room only learnt of a change when it renewed its lease, it would accept most of these edits.
  for (let round = 0; round < 3; round++) {
    await request(owner, 'PATCH', '/world', { frozen: true });
    await expect(pupil.edit(POUR)).rejects.toThrow('The owner has frozen this world.');
    await request(owner, 'PATCH', '/world', { frozen: false });
    await pupil.edit(POUR);
  }

  await request(owner, 'POST', '/world/links/view');
  await watcher.closed;

  // Steps are not in the log until an edit follows them, so only a save brings them into a checkpoint.
  await pupil.configure({ speed: 0 });
  await pupil.step(50);
  const kept = { tick: pupil.world.tick, hash: pupil.world.hash() };
  const checkpoint = await requestJson<Checkpoint>(owner, 'POST', '/world/checkpoints', {
    name: 'Before the brick',
  });
  expect((await cluster.stored(id)).tick).toBe(kept.tick);

  await pupil.edit(brick([5, 20, 5]));
  await request(owner, 'POST', `/world/checkpoints/${checkpoint.id}/restore`, { what: 'all' });
  await until(() => pupil.world.hash() === kept.hash);
  await pupil.edit(POUR);
  expect(pupil.world.voxel(5, 20, 5)).toBeNull();
  expect(pupil.world.waterVolume()).toBe(4);
  expect(cluster.nodes.map((node) => node.count('Opened a world'))).toEqual([2, 0]);
  expect(holder.count('Lost a world')).toBe(0);

  await request(owner, 'DELETE', '/world');
  await expect(pupil.edit(POUR)).rejects.toThrow(/deleted/);
  await until(() => holder.count('Closed a world') === 2);
});
