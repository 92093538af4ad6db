import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Grid } from '../../world/grid';
import { forEachRun } from './footprint';
import type { Shape } from './shapes';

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
