import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePackedCommand } from '../../sync/protocol/message-schema';
import { packCommand } from '../../sync/protocol/packed';
import { depthsAt, imbalance, pour, scene, STONE } from '../../testing/scenes';
import { Grid } from '../../world/grid';
import { applyCommand } from '../apply';
import { forEachRun } from './footprint';
import { mirroredShape } from './mirror';
import { AXIS_NAMES, type Shape } from './shapes';

const grid = new Grid([35, 18, 17]);
const near = (length: number) => fc.integer({ min: -6, max: length + 5 });
const cell = fc.tuple(near(35), near(18), near(17));

function covered(shape: Shape): string {
  const cells: number[] = [];
  forEachRun(grid, shape, (column, from, to) => {
    for (let y = from; y < to; y++) cells.push(grid.xOf(column), y, grid.zOf(column));
  });
  return cells.join();
}

function cellsWhere(inside: (cell: number[]) => boolean): string {
  const cells: number[] = [];
  for (let z = 0; z < 17; z++)
    for (let x = 0; x < 35; x++) for (let y = 0; y < 18; y++) if (inside([x, y, z])) cells.push(x, y, z);
  return cells.join();
}

test('a sphere covers the cells of the world within its radius', () => {
  fc.assert(
    fc.property(cell, fc.nat(100), (centre, squared) => {
      const inside = (at: number[]) =>
        at.reduce((sum, value, axis) => sum + (value - centre[axis]) ** 2, 0) <= squared;
      expect(covered({ sphere: centre, radius: Math.sqrt(squared) })).toBe(cellsWhere(inside));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a box covers the cells of the world between its corners, in either order and both included', () => {
  fc.assert(
    fc.property(cell, cell, (a, b) => {
      const inside = (at: number[]) => at.every((value, axis) => (value - a[axis]) * (value - b[axis]) <= 0);
      expect(covered({ box: [a, b] })).toBe(cellsWhere(inside));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a cylinder lies along any axis, may be a tube, and is the same after the wire and in a mirror', () => {
  const cylinders = fc.tuple(cell, fc.nat(60), fc.integer({ min: 1, max: 9 }), fc.nat(2), fc.boolean());
  fc.assert(
    fc.property(cylinders, ([end, squared, height, along, hollow]) => {
      const radius = Math.sqrt(squared);
      const inside = (at: number[]): boolean => {
        const offsets = at.map((value, axis) => value - end[axis]);
        const away = Math.hypot(...offsets.with(along, 0));
        const isInWall = away <= radius + 1e-9 && (!hollow || away > radius - 1.5 + 1e-9);
        return isInWall && offsets[along] >= 0 && offsets[along] < height;
      };
      const shape = { cylinder: end, radius, height, hollow, axis: AXIS_NAMES[along] };
      const sent = parsePackedCommand(packCommand({ tool: 'remove', shape })) as { shape: Shape };
      expect([covered(shape), covered(sent.shape)]).toEqual(new Array(2).fill(cellsWhere(inside)));
      expect(covered(mirroredShape(shape, 0, grid.size))).toBe(
        cellsWhere(([x, y, z]) => inside([34 - x, y, z])),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each<Shape>([
  {
    box: [
      [12, 5, 12],
      [4, 0, 4],
    ],
    hollow: true,
  },
  { cylinder: [8, 0, 8], radius: 5.45, height: 6, hollow: true },
  { sphere: [8, 6, 8], radius: 5.45, hollow: true },
])('the hollow shape %j holds water, and is no shape for water', (shape) => {
  const world = scene([16, 16, 16], { tool: 'add', shape, color: STONE }, pour([7, 3, 7], [9, 6, 9]));
  world.step(300);
  expect([Math.max(...depthsAt(world, 8, 8)) > 0.5, depthsAt(world, 0, 8), imbalance(world)]).toEqual([
    true,
    [0],
    0,
  ]);
  expect(() => applyCommand(world, { tool: 'pour', shape })).toThrow('in a hollow shape');
});
