import { Authority } from '@spillway/shared/sync/authority';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { CpuWater } from '@spillway/shared/water/cpu-water';
import { takeImage } from '@spillway/shared/world/image';
import { hashOf } from '@spillway/shared/world/world';
import { expect, test } from 'vitest';
import { PacedReplica } from './paced-replica';

test('a slow engine is given a few steps at a time, and in the end all of them', async () => {
  const snapshot = { seq: 0, image: takeImage(randomCaveWorld(1, [20, 20, 20])), counters: [] };
  const server = new Authority(
    { epoch: 1, snapshot, log: [], journal: {} },
    { nowMs: () => 0, warn: expect.fail },
  );
  let finish;
  let busy = Promise.resolve();
  const replica = new PacedReplica((slots) => Object.assign(new CpuWater(slots), { idle: () => busy }));
  replica.stepsAtOnce = 3;
  replica.attach({ send: (bytes) => seat.receive(bytes) });
  const seat = server.join(
    { player: 'p', sender: 's', name: 'n' },
    { send: (bytes) => replica.receive(bytes) },
  );
  await server.tick();
  await expect.poll(() => replica.world.tick).toBe(1);

  busy = new Promise((resolve) => (finish = resolve));
  for (let i = 0; i < 20; i++) await server.tick();
  expect(replica.world.tick).toBe(1 + 3);

  finish();
  await expect.poll(() => replica.world.tick).toBe(21);
  expect(hashOf(replica.world)).toBe(hashOf(server.world));
});
