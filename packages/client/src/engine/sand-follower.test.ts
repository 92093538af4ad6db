import { putSand, sandScene } from '@spillway/shared/testing/sand-scenes';
import { add, scene } from '@spillway/shared/testing/scenes';
import { Patch } from '@spillway/shared/water/backend';
import { expect, test } from 'vitest';
import { hashSandTile, SandFollower, TILES_PER_LOOK } from './sand-follower';

/** A follower whose copy starts with no sand, and the number of basins in each of its reads. */
function follow({ grid, basins, water }) {
  const reads = [];
  const source = {
    sand: new Int32Array(basins.capacity),
    hasSand: water.hasSand,
    hashSand: async () =>
      new Int32Array(grid.tileCount).map((_, tile) => hashSandTile(basins, water.sand, tile)),
    readSand: async (slots) => (reads.push(slots.length), slots.map((slot) => water.sand[slot])),
  };
  const follower = new SandFollower(basins, source);
  const isExact = () => source.sand.every((word, slot) => word === water.sand[slot]);
  return { source, follower, reads, isExact, look: (seen = []) => follower.update(30, seen) };
}

test('the copy catches up with sand that slumps under a roof, and only that tile is read', async () => {
  const world = scene([96, 16, 32], add([4, 9, 4], [20, 9, 20]));
  putSand(world, [12, 0, 12], 8);
  const { look, reads, isExact } = follow(world);
  await look();
  world.step(40);
  expect(isExact()).toBe(false);
  await look();
  expect(isExact()).toBe(true);
  await look();
  expect(reads).toEqual([1024 + 17 * 17, 1024 + 17 * 17]);
});

test('a look reads a bounded number of tiles, those in view first, and the rest get their turn', async () => {
  const world = sandScene([288, 16, 256], { sand: () => 1 });
  const { source, look, reads, isExact } = follow(world);
  await look([71]);
  expect([source.sand[71 * 1024], source.sand[70 * 1024]]).toEqual([65536, 0]);
  await look([71]);
  expect(reads).toEqual([TILES_PER_LOOK * 1024, (72 - TILES_PER_LOOK) * 1024]);
  expect(isExact()).toBe(true);
});

test('a patch that comes during a read is not overwritten by its older words', async () => {
  const world = sandScene([16, 16, 16], { sand: () => 1 });
  const { source, follower, look } = follow(world);
  const { readSand } = source;
  source.readSand = (slots) => {
    const patch = new Patch();
    patch.set(world.basins.firstTile, 1);
    source.sand[5] = 777;
    follower.notePatch(patch);
    return readSand(slots);
  };
  await look();
  expect(source.sand[5]).toBe(777);
});

test('a world without sand is never asked, and one with sand only every few ticks', async () => {
  const { source, follower } = follow(scene([16, 16, 16]));
  let looks = 0;
  source.hashSand = async () => (looks++, Int32Array.of(0));
  const second = async () => {
    for (let tick = 0; tick < 30; tick++) await follower.update(1, []);
  };
  await second();
  expect(looks).toBe(0);
  source.hasSand = true;
  await second();
  expect(looks).toBe(6);
});
