import { expect, test } from 'vitest';
import { CUBE } from './cube-map';
import { DIRECTIONS, Grid, TILE, TILE_COLUMNS } from './grid';
import { tileDistanceFrom } from './nearest';

function nearestFirst(grid: Grid, point: [number, number]): number[] {
  const distances = tileDistanceFrom(grid, point);
  return [...distances.keys()].sort((a, b) => distances[a] - distances[b]);
}

test('in a flat world the tiles come in the order of their distance', () => {
  expect(nearestFirst(new Grid([128, 16, 32]), [70, 0])).toEqual([2, 1, 3, 0]);
});

test('on a planet each tile comes first for its own middle, with those beside it close behind, across any seam', () => {
  const grid = new Grid([3 * 128, 32, 2 * 128], CUBE);
  for (let tile = 0; tile < grid.tileCount; tile++) {
    const first = tile * TILE_COLUMNS;
    const order = nearestFirst(grid, [grid.xOf(first) + TILE / 2, grid.zOf(first) + TILE / 2]);
    expect(order[0]).toBe(tile);
    for (let direction = 0; direction < DIRECTIONS; direction++)
      expect(order.slice(1, 9)).toContain(grid.tileBeside(tile, direction));
  }
});

test('a point outside a planet still gives an order', () => {
  const distances = tileDistanceFrom(new Grid([96, 32, 64], CUBE), [-4000, 4000]);
  expect(distances.every(Number.isFinite)).toBe(true);
});
