import { expect, test } from 'vitest';
import { allCells, entryAt, groundAt } from '../../testing/cells';
import { add, box, remove, scene } from '../../testing/scenes';
import type { Simulation } from '../../world/world';
import { applyCommand } from '../apply';
import type { Command } from '../command';
import type { TerrainEdit } from './ground';

const [GREEN, SAND, STONE] = [0x00ff00, 0xffff00, 0x8a8f98];
const COLUMNS = allCells([32, 1, 32]);

/** Stone with one layer of grass, and of sand from x = 18 on. The first air is at 24. */
const meadow = (...more: Command[]) =>
  scene(
    [32, 64, 32],
    add([0, 0, 0], [31, 22, 31]),
    { tool: 'add', shape: box([0, 23, 0], [17, 23, 31]), color: '#0f0' },
    { tool: 'add', shape: box([18, 23, 0], [31, 23, 31]), color: '#ff0' },
    ...more,
  );

function dab(world: Simulation, tool: TerrainEdit['tool'], times: number, rest: Partial<TerrainEdit> = {}) {
  for (let i = 0; i < times; i++)
    applyCommand(world, { tool, at: [16, 24, 16], radius: 11, amount: 1, ...rest });
}

test.each([
  ['raise', 1, 16],
  ['raise', 3, 6],
  ['lower', 1, 16],
] as const)(
  '%s by %i, %i times, adds up to a smooth bell in the surface’s own colours',
  (tool, amount, times) => {
    const world = meadow();
    dab(world, tool, times, { amount });
    const peak = (tool === 'raise' ? 1 : -1) * amount * times;
    expect(groundAt(world, 16, 16)).toBe(24 + peak);
    for (const [x, , z] of COLUMNS) {
      const bell = peak * Math.min(1, 1.1 * Math.max(0, 1 - (Math.hypot(x - 16, z - 16) / 12) ** 2) ** 2);
      const ground = groundAt(world, x, z);
      expect(Math.abs(ground - 24 - bell), `${x}, ${z}`).toBeLessThan(2);
      expect(entryAt(world, [x, ground - 1, z])).toBe(x < 18 ? GREEN : SAND);
    }
    const slope = Array.from({ length: 16 }, (_, i) => Math.abs(groundAt(world, 16 + i, 16) - 24));
    expect(slope).toEqual([...slope].sort((a, b) => b - a));
  },
);

test('smooth removes bumps and pits of one voxel, up to its rim, and leaves an even slope alone', () => {
  const world = meadow(add([16, 24, 16]), add([26, 24, 16]), remove([12, 23, 12]));
  dab(world, 'smooth', 1);
  expect(new Set(COLUMNS.map(([x, , z]) => groundAt(world, x, z)))).toEqual(new Set([24]));

  const ramp = scene([32, 64, 32], ...Array.from({ length: 32 }, (_, x) => add([x, 0, 0], [x, 8 + x, 31])));
  dab(ramp, 'smooth', 3);
  expect(COLUMNS.filter(([x, , z]) => groundAt(ramp, x, z) !== 9 + x)).toEqual([]);
});

test('flatten cuts and fills toward its height, by no more than its amount', () => {
  const world = meadow(add([12, 24, 16], [12, 29, 16]), remove([18, 19, 16], [18, 23, 16]));
  const heights = () => [groundAt(world, 12, 16), groundAt(world, 18, 16)];
  dab(world, 'flatten', 1, { amount: 2 });
  expect(heights()).toEqual([28, 21]);
  dab(world, 'flatten', 4, { amount: 2 });
  expect(heights()).toEqual([24, 24]);
});

test('under a bridge the ground rises as far as the deck, and the deck stays', () => {
  const world = meadow(add([0, 27, 16], [31, 27, 16]));
  dab(world, 'raise', 1, { amount: 8, radius: 0 });
  const column = [24, 26, 27, 28].map((y) => entryAt(world, [16, y, 16]));
  expect(column).toEqual([GREEN, GREEN, STONE, null]);
});

test('ground grows from the bare floor in the colour given, and stays within the world', () => {
  const world = scene([16, 16, 16]);
  dab(world, 'raise', 2, { at: [0, 0, 0], amount: 10, color: '#ff0' });
  expect([groundAt(world, 0, 0), entryAt(world, [0, 15, 0])]).toEqual([16, SAND]);
  dab(world, 'lower', 2, { at: [0, 16, 0], amount: 10 });
  expect(groundAt(world, 0, 0)).toBe(0);
  expect(() => dab(world, 'raise', 1, { at: [40, 0, 0] })).toThrow('outside the world');
});
