import { randomUUID } from 'node:crypto';
import { Connection } from '@spillway/shared/sync/replica/connection';
import { Replica } from '@spillway/shared/sync/replica/replica';
import { entryAt } from '@spillway/shared/testing/cells';
import { add } from '@spillway/shared/testing/scenes';
import { SimdWater } from '@spillway/shared/water/simd-water';
import { expect, onTestFinished, test } from 'vitest';
import { createWorld } from '../index';
import { serveFolder } from '../testing/command-line';
import { linkAt, SMALL_WORLD, temporaryFolder, testPlayer, testServer, until } from '../testing/fixtures';
import { NODE_PLATFORM } from './player';
import type { Edit, WorldReader } from './types';

const bar = (from: number, to: number, color: string): Edit => ({
  tool: 'add',
  shape: {
    line: [
      [from, 0, 0],
      [to, 0, 0],
    ],
    radius: 0,
  },
  color,
  material: 'glass',
});
const row = (world: WorldReader) => [0, 1, 2].map((x) => world.voxel(x, 0, 0));

test('an offline world undoes and redoes an edit at a time, and nothing of its generator’s', () => {
  const world = createWorld(SMALL_WORLD);
  world.edit(bar(0, 1, '#f00'));
  world.edit({ tool: 'raise', at: [2, 0, 0], radius: 0, amount: 1, color: '#0f0' });
  world.undo();
  expect(row(world)).toEqual(['#ff0000', '#ff0000', null]);
  world.redo();
  expect(row(world)).toEqual(['#ff0000', '#ff0000', '#00ff00']);
  expect(() => world.redo()).toThrow('You have nothing to redo.');
  expect(() => createWorld({ terrain: 'canal' }).undo()).toThrow('You have nothing to undo.');
});

test('a player’s undo leaves the other’s work, in both their worlds', async () => {
  const link = await (await testServer()).createWorld(SMALL_WORLD);
  const [ada, bob] = [await testPlayer(link), await testPlayer(link)];
  await ada.edit(bar(0, 1, '#f00'));
  await bob.edit(bar(1, 2, '#f00'));
  await ada.undo();
  await until(() => bob.world.voxel(0, 0, 0) === null);
  for (const { world } of [ada, bob]) expect(row(world)).toEqual([null, '#ff0000', '#ff0000']);
  await expect(ada.undo()).rejects.toThrow('You have nothing to undo.');
  await ada.redo();
  expect(ada.world.voxel(0, 0, 0)).toBe('#ff0000');
});

/** Connects as a returning browser does: the same player, on a new page. */
async function visit(link: string) {
  const replica = new Replica((slots) => new SimdWater(slots));
  const identity = { player: 'ada-for-good', sender: randomUUID(), name: 'Ada' };
  const connection = new Connection(link, identity, replica, NODE_PLATFORM);
  onTestFinished(() => connection.close());
  await connection.open();
  await until(() => replica.stats.snapshots.join > 0);
  return { replica, connection };
}

test('a player’s strokes outlive a closed server and SIGKILL', async () => {
  const data = temporaryFolder();
  const first = await testServer({ data });
  const link = await first.createWorld(SMALL_WORLD);
  const monday = await visit(link);
  await monday.replica.outbox.add(add([0, 0, 0]));
  await monday.connection.close();
  await first.close();

  const second = await serveFolder(data);
  const tuesday = await visit(second.links[0]);
  await tuesday.replica.outbox.add(add([1, 0, 0]));
  second.child.kill('SIGKILL');
  await second.finished;
  await tuesday.connection.close();

  const { replica } = await visit(linkAt((await testServer({ data })).url, link));
  const solid = () => [0, 1].map((x) => entryAt(replica.world!, [x, 0, 0]) !== null);
  expect([replica.history, solid()]).toEqual([{ undo: 2, redo: 0 }, [true, true]]);
  await replica.outbox.add({ tool: 'undo' });
  expect(solid()).toEqual([true, false]);
  await replica.outbox.add({ tool: 'undo' });
  expect([replica.history, solid()]).toEqual([{ undo: 0, redo: 2 }, [false, false]]);
});
