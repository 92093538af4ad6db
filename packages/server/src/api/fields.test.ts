import { expect, test } from 'vitest';
import { createWorld } from '../index';
import { testPlayer, testServer } from '../testing/fixtures';
import type { WorldOptions } from './types';

const [WIDTH, DEPTH] = [40, 16];
const grid = (valueAt: (x: number, z: number) => number): number[] =>
  Array.from({ length: WIDTH * DEPTH }, (_, i) => valueAt(i % WIDTH, Math.floor(i / WIDTH)));
const options = (grids: WorldOptions): WorldOptions => ({
  terrain: 'empty',
  size: [WIDTH, 16, DEPTH],
  ...grids,
});

test('a grid of ground is voxels and a fraction, and the cell of the fraction holds the water', () => {
  const ground = grid((x, z) => (z === 2 ? 0.4 : x === 35 ? 9 : 3.4));
  const world = createWorld(options({ ground, water: grid(() => 5) }));
  expect([2, 3].map((y) => world.voxel(1, y, 0) !== null)).toEqual([true, false]);
  expect(world.voxel(1, 0, 2)).toBeNull();
  expect([world.waterDepth(1, 2, 0), world.waterDepth(1, 3, 0), world.waterDepth(1, 0, 2)]).toEqual([
    0,
    expect.closeTo(1.6, 3),
    expect.closeTo(4.6, 3),
  ]);
  expect([...world.field('bed')]).toEqual(ground.map((height) => expect.closeTo(height, 3)));
  const depths = world.field('depth').join();
  world.step(20);
  expect([world.field('depth').join(), world.asleep]).toEqual([depths, true]);
  expect(world.ledger.start).toBe(world.waterVolume());
});

test('a level at the ground is dry, however the ground is rounded', () => {
  const ground = Float32Array.from(grid((x, z) => x / 7 + z / 11));
  expect(createWorld(options({ ground, water: ground })).waterVolume()).toBe(0);
  expect(createWorld(options({ ground, water: grid(() => -1) })).waterVolume()).toBe(0);
});

test('velocity points downstream, and the field of speeds is its length', () => {
  const world = createWorld(options({ water: grid((_, z) => (z < 8 ? 3 : 1)) }));
  world.step(10);
  const [alongX, alongZ] = world.velocity(20, 0, 8);
  expect(Math.abs(alongX)).toBeLessThan(0.01);
  expect(alongZ).toBeGreaterThan(0.5);
  expect(world.field('speed')[8 * WIDTH + 20]).toBeCloseTo(alongZ, 3);
  expect(world.velocity(-1, 0, 8)).toEqual([0, 0]);
  expect(() => world.field('height' as never)).toThrow('Bad field.');
});

test.each<[WorldOptions, string]>([
  [{ ground: [1, 2] }, 'ground: a world of 40 × 16 columns needs 640 numbers, and this grid has 2'],
  [{ ground: grid((x, z) => (x === 3 && z === 1 ? NaN : 1)) }, 'item 43, at x = 3 and z = 1, is NaN'],
  [{ ground: grid(() => -0.5) }, 'is -0.5; expected a finite number from 0 to 16'],
  [{ water: grid(() => 17) }, 'water: item 0, at x = 0 and z = 0, is 17'],
  [{ water: grid(() => '1' as never) }, 'is of type string'],
  [{ ground: 3 as never }, 'ground: expected an array or a typed array'],
  [{ terrain: 'valley', ground: grid(() => 1) }, "Grids need terrain: 'empty'"],
])('a bad grid is refused by name (%#)', (grids, message) => {
  expect(() => createWorld(options(grids))).toThrow(message);
});

test('a player of a shared world reads the fields that an offline world does', async () => {
  const given = options({ ground: grid((x) => 4 - x / 30), water: grid((x) => (x < 9 ? 6 : 0)) });
  const [player, offline] = [
    await testPlayer(await (await testServer()).createWorld(given)),
    createWorld(given),
  ];
  await player.configure({ speed: 0 });
  await player.step(10);
  offline.step(player.world.tick);
  for (const name of ['bed', 'depth', 'speed'] as const)
    expect(player.world.field(name)).toEqual(offline.field(name));
  expect(player.world.velocity(9, 3, 5)).toEqual(offline.velocity(9, 3, 5));
});
