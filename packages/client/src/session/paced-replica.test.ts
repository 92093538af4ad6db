import { Authority } from '@spillway/shared/sync/authority/authority';
import { runToEnd } from '@spillway/shared/task';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { TEST_ACCESS } from '@spillway/shared/testing/simulated-room';
import { SimdWater } from '@spillway/shared/water/simd-water';
import { takeImage } from '@spillway/shared/world/image';
import { hashOf } from '@spillway/shared/world/world';
import { expect, onTestFinished, test, vi } from 'vitest';
import { PacedReplica } from './paced-replica';

/** Returns a replica that has joined and is in step, and whose engine then stalls until `finish` is called. */
async function stalled() {
  const snapshot = { seq: 0, image: takeImage(randomCaveWorld(1, [20, 20, 20])), counters: [] };
  const clock = { ms: 0 };
  const server = new Authority({ epoch: 1, snapshot, log: [], journal: {} }, TEST_ACCESS, {
    nowMs: () => clock.ms,
    run: (task) => Promise.resolve(runToEnd(task)),
    warn: expect.fail,
    onFellBehind: () => undefined,
  });
  let finish;
  let busy = Promise.resolve();
  const replica = new PacedReplica((slots) => Object.assign(new SimdWater(slots), { idle: () => busy }));
  replica.maxStepsInFlight = 3;
  replica.attach({ send: (bytes) => seat.receive(bytes) });
  const seat = server.join(
    { player: 'p', sender: 's', name: 'n', role: 'edit', secret: TEST_ACCESS.links.edit },
    { send: (bytes) => replica.receive(bytes) },
  );
  await server.tick();
  await expect.poll(() => replica.world.tick).toBe(1);

  busy = new Promise((resolve) => (finish = resolve));
  return { server, replica, finish, clock };
}

test('a slow engine is given a few steps at a time, and in the end all of them', async () => {
  const { server, replica, finish } = await stalled();
  for (let i = 0; i < 20; i++) await server.tick();
  expect(replica.world.tick).toBe(1 + 3);

  finish();
  await expect.poll(() => replica.world.tick).toBe(21);
  expect(hashOf(replica.world)).toBe(hashOf(server.world));
});

test('a replica whose backlog grows too long is sent the water, without skipping ahead first', async () => {
  const { server, replica, finish, clock } = await stalled();
  replica.maxBacklog = 10;
  for (let i = 0; i < 20; i++) await server.tick();
  finish();
  await expect.poll(() => replica.world.tick).toBe(21);
  clock.ms += 1000;
  await server.tick();
  await expect.poll(() => replica.stats.snapshots.watch).toBe(1);
  expect(replica.stats.snapshots).toMatchObject({ skip: 0, repair: 0 });
  expect(hashOf(replica.world)).toBe(hashOf(server.world));
});

test('frames that come together are played a tick apart, unless more come than a batch holds', async () => {
  const { server, replica, finish } = await stalled();
  finish();
  Object.assign(replica, { maxStepsInFlight: Infinity, spreadsFrames: true });
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  vi.advanceTimersByTime(2 ** 30);
  for (let i = 0; i < 3; i++) await server.tick();
  const ticks = [0, 10, 23, 33].map((ms) => (vi.advanceTimersByTime(ms), replica.world.tick));
  expect(ticks).toEqual([2, 2, 3, 4]);

  for (let i = 0; i < 10; i++) await server.tick();
  expect(replica.world.tick).toBe(14 - 3);
});
