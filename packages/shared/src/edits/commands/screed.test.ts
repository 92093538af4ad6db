import { expect, test } from 'vitest';
import { generateWorld } from '../../terrain/generators/terrains';
import { bedAt, sandAt, sandImbalance } from '../../testing/sand-scenes';
import { add, depthsAt, imbalance, oceanScene, scene } from '../../testing/scenes';
import { hashOf } from '../../world/world';
import { applyCommand } from '../apply';

const newTable = () => generateWorld({ terrain: 'stream-table', size: [64, 24, 32], seed: 5 });

test('a reset gives back the table as it was made, and both ledgers count it', () => {
  const world = newTable();
  world.step(600);
  expect(bedAt(world, 6, 16)).toBeLessThan(bedAt(newTable(), 6, 16) - 0.2);
  applyCommand(world, { tool: 'screed', slope: 0.04 });
  const fresh = newTable();
  for (let x = 0; x < 64; x++) {
    for (let z = 0; z < 32; z++)
      expect([sandAt(world, x, z), depthsAt(world, x, z)]).toEqual([
        sandAt(fresh, x, z),
        depthsAt(fresh, x, z),
      ]);
  }
  expect([imbalance(world), sandImbalance(world)]).toEqual([0, 0]);
});

test('a reset lays the slope that it is given, and fills up to a bridge but not through it', () => {
  const world = newTable();
  applyCommand(world, add([4, 6, 10]));
  const gentle = bedAt(world, 4, 16);
  applyCommand(world, { tool: 'screed', slope: 0.06 });
  // The shore is 40 columns downstream.
  expect(bedAt(world, 4, 16) - gentle).toBeCloseTo(0.02 * 40, 2);
  expect(sandAt(world, 4, 10)[1]).toBe(4);
  expect(sandImbalance(world)).toBe(0);
});

test('a planet, a very large world and one with very many caves refuse a reset, and stay as they are', () => {
  const floors = [1, 3].map((y) => add([0, y, 0], [191, y, 191]));
  for (const [world, reason] of [
    [oceanScene(2), /Only a flat world/],
    [scene([288, 16, 256]), /73,728 columns.*at most 65,536/],
    [scene([192, 16, 192], ...floors), /73,728 pockets of air.*at most 65,536/],
  ] as const) {
    const before = hashOf(world);
    expect(() => applyCommand(world, { tool: 'screed', slope: 0.04 })).toThrow(reason);
    expect(hashOf(world)).toBe(before);
  }
});
