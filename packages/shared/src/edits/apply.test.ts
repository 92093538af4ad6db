import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits';
import { add, box, depthsAt, flood, imbalance, pour, remove, scene } from '../testing/scenes';
import { voxelAt } from '../voxels/voxels';
import { ONE } from '../water/units';
import { hashOf } from '../world/world';
import { applyCommand } from './apply';
import type { Command } from './command';

test('paint recolours what is solid, and leaves air and moving water alone', () => {
  const world = scene([16, 16, 16], add([0, 0, 0], [15, 1, 15]), flood([0, 2, 0], [5, 8, 15]));
  world.step(5);
  const water = world.water.hashes.all();
  applyCommand(world, { tool: 'paint', shape: box([0, 1, 0], [9, 9, 9]), color: '#c33' });
  expect([0, 1, 2].map((y) => voxelAt(world.voxels, 5, y, 5))).toEqual([1, 2, 0]);
  expect(world.water.hashes.all()).toEqual(water);
});

describe('in a column with a cave 4 high under a roof 2 thick', () => {
  const drain = (from: number, to: number): Command => ({
    tool: 'drain',
    shape: box([1, from, 1], [1, to, 1]),
  });

  test.each<[string, Command[], number[]]>([
    ['pour adds the air that its shape holds, to each basin', [pour([1, 3, 1], [1, 7, 1])], [2, 1]],
    ['pour stops at the ceiling', [pour([1, 0, 1], [1, 2, 1]), pour([1, 0, 1], [1, 2, 1])], [0, 4]],
    ['pour stops at the top of the world', [flood([1, 13, 1]), pour([1, 8, 1], [1, 40, 1])], [10, 0]],
    ['flood fills up to the top of its shape', [flood([1, 8, 1], [1, 9, 1])], [4, 0]],
    ['flood stops at the ceiling and the top of the world', [flood([1, 0, 1], [1, 99, 1])], [10, 4]],
    ['flood lowers nothing', [flood([1, 9, 1]), flood([1, 7, 1])], [4, 0]],
    ['drain takes only the water in its shape', [flood([1, 0, 1], [1, 9, 1]), drain(3, 7)], [2, 3]],
    ['drain above the water takes none', [flood([1, 7, 1]), drain(8, 15)], [2, 0]],
  ])('%s', (_, commands, depths) => {
    const world = scene([16, 16, 16], add([1, 4, 1], [1, 5, 1]), ...commands);
    expect(depthsAt(world, 1, 1)).toEqual(depths);
    expect(world.ledger.added - world.ledger.taken).toBe((depths[0] + depths[1]) * ONE);
  });
});

test('a world whose size is no multiple of 32 ends at its size, for voxels and for water', () => {
  const world = scene([33, 17, 19], add([30, 10, 15], [40, 40, 40]), flood([-5, 0, -5], [50, 2, 50]));
  expect(world.water.volume()).toBe(33 * 19 * 3 * ONE);
  applyCommand(world, pour([32, 3, 18], [32, 9, 18]));
  world.step(30);
  const inside = world.grid.columnsOf(0).concat(world.grid.columnsOf(1));
  const water = inside
    .flatMap((column) => world.basins.chain(column))
    .map((basin) => world.water.state[basin]);
  expect(water.reduce((a, b) => a + b)).toBe((33 * 19 * 3 + 7) * ONE);

  applyCommand(world, remove([0, 0, 0], [32, 16, 18]));
  expect([world.voxels.chunk(0), world.voxels.chunk(1), imbalance(world)]).toEqual([0, 0, 0]);
});

describe('a refused edit changes nothing', () => {
  const lake = () => scene([16, 16, 16], flood([0, 0, 0], [15, 7, 15]));

  test('when it is outside the world', () => {
    const world = lake();
    expect(() => applyCommand(world, add([16, 0, 0], [20, 5, 5]))).toThrow(
      /outside the world, which is 16 × 16 × 16/,
    );
    expect(hashOf(world)).toBe(hashOf(lake()));
  });

  test('when it would make too many caves', () => {
    const world = lake();
    world.basins.roofedCount = LIMITS.roofedBasins - 3;
    expect(() => applyCommand(world, add([0, 4, 0], [1, 4, 1]))).toThrow(/500,001 pockets.*limit is 500,000/);
    expect(hashOf(world)).toBe(hashOf(lake()));
    applyCommand(world, add([0, 4, 0], [2, 4, 0]));
    expect(hashOf(world)).not.toBe(hashOf(lake()));
  });
});
