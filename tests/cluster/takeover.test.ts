import { parseCommand } from '@spillway/shared/edits/command-schema';
import { pack } from '@spillway/shared/packing';
import { packCommand } from '@spillway/shared/sync/protocol/packed';
import { CHANNEL, ToServer } from '@spillway/shared/sync/protocol/protocol';
import { formatLink } from '@spillway/shared/sync/replica/connection';
import { expect, test } from 'vitest';
import { until } from '../../packages/server/src/testing/fixtures';
import { joinRaw, reserveSeat } from '../../packages/server/src/testing/raw-client';
import { startCluster } from './cluster';
import { brick, Crowd } from './crowd';

const PLAYERS = 20;

async function busyWorld() {
  const cluster = await startCluster();
  const { id, links } = cluster.worlds[0];
  const link = formatLink(cluster.proxyUrl, links.edit);
  const crowd = await Crowd.join(new Array<string>(PLAYERS).fill(link));
  const [holder, other] = await cluster.holderAndOther();
  return {
    link,
    crowd,
    holder,
    other,
    stored: () => cluster.stored(id),
    leaseholder: () => cluster.store.holderOf(id),
  };
}

function report(event: string, seconds: number): void {
  console.log(`After ${event}, all ${PLAYERS} players were editing again in ${seconds.toFixed(1)} s.`);
}

test('twenty players who join at once through two processes land in one room', async () => {
  const cluster = await startCluster();
  const { id, links } = cluster.worlds[0];
  const both = cluster.nodes.map(({ origin }) => formatLink(origin, links.edit));
  const crowd = await Crowd.join(Array.from({ length: PLAYERS }, (_, index) => both[index % 2]));
  const [holder] = await cluster.holderAndOther();
  const [first, second] = await Promise.all(both.map((link) => reserveSeat(link)));
  expect(second.room).toEqual(first.room);
  expect(first.room).toHaveProperty(
    'publicAddress',
    `${new URL(cluster.proxyUrl).host}/node/${cluster.nodes.indexOf(holder) + 1}`,
  );
  await crowd.expectNothingLost(() => cluster.stored(id));
});

test('when its process is killed, the players of a world edit again within 15 seconds and lose nothing', async () => {
  const { crowd, holder, other, stored } = await busyWorld();
  holder.child.kill('SIGKILL');
  const seconds = await crowd.secondsUntilAllEdit();
  report('SIGKILL', seconds);
  expect(seconds).toBeLessThan(15);
  await crowd.expectNothingLost(stored);
  expect(other.count('Opened a world')).toBe(1);
});

test('a process that was only paused cannot write when it wakes, and its players are in the new room', async () => {
  const { link, crowd, holder, other, stored } = await busyWorld();
  const lateClient = await joinRaw(link);
  await until(() => lateClient.messages.length > 0);
  holder.child.kill('SIGSTOP');
  report('SIGSTOP', await crowd.secondsUntilAllEdit());
  expect(other.count('Opened a world')).toBe(1);

  // This waits in the socket of the paused process, which still believes that it is the writer.
  const edit = packCommand(parseCommand(brick([25, 25, 25])));
  lateClient.room.sendBytes(CHANNEL, pack([ToServer.Edit, 1, 1, edit]));
  await crowd.secondsUntilAllEdit();
  holder.child.kill('SIGCONT');
  await lateClient.closed;
  await until(() => holder.count('Closed a world') === 1);
  expect(holder.count('Lost a world')).toBe(1);
  expect(lateClient.refusals).toEqual([]);

  const [viaOld, viaNew] = [holder, other].map(({ origin }) =>
    formatLink(origin, new URL(link).hash.slice(1)),
  );
  expect((await reserveSeat(viaOld)).room).toEqual((await reserveSeat(viaNew)).room);
  await crowd.expectNothingLost(stored);
  expect((await stored()).voxel(25, 25, 25)).toBeNull();
  expect([holder, other].map((node) => node.count('Opened a world'))).toEqual([1, 1]);
});

test('a process that is asked to stop hands over its world without waiting for the lease to run out', async () => {
  const { crowd, holder, other, stored, leaseholder } = await busyWorld();
  const old = await leaseholder();
  const startMs = performance.now();
  holder.child.kill('SIGTERM');
  await until(() => holder.count('Closed a world') === 1);
  expect(await leaseholder()).not.toBe(old);
  await crowd.secondsUntilAllEdit();
  report('SIGTERM', (performance.now() - startMs) / 1000);
  expect((await holder.finished).code).toBe(0);
  expect([holder.count('Lost a world'), other.count('Opened a world')]).toEqual([0, 1]);
  await crowd.expectNothingLost(stored);
});
