/** Reads voxels and shapes cell by cell, for tests that compare them with a formula. */
import { forEachRun } from '../edits/shapes/footprint';
import type { Shape } from '../edits/shapes/shapes';
import type { Vec3 } from '../vector';
import { voxelAt } from '../voxels/voxels';
import type { Grid } from '../world/grid';
import type { World } from '../world/world';

/** Lists every cell of a box of this size, in the order of a model's cells. */
export function allCells([width, height, depth]: Vec3): Vec3[] {
  return Array.from({ length: width * height * depth }, (_, i) => {
    const column = Math.floor(i / height);
    return [column % width, i % height, Math.floor(column / width)];
  });
}

/** Lists the cells of a shape, in the order of `allCells`. */
export function cellsIn(grid: Grid, shape: Shape): Vec3[] {
  const cells: Vec3[] = [];
  forEachRun(grid, shape, (column, from, to) => {
    for (let y = from; y < to; y++) cells.push([grid.xOf(column), y, grid.zOf(column)]);
  });
  return cells;
}

/** Returns the palette entry of a cell, or null for air. */
export function entryAt({ voxels, palette }: World, cell: Vec3): number | null {
  return palette.entries[voxelAt(voxels, ...cell) - 1] ?? null;
}

/** Returns the height of the first air cell over a column's highest voxel. */
export function groundAt({ voxels, grid }: World, x: number, z: number): number {
  let y = grid.size[1];
  while (y > 0 && voxelAt(voxels, x, y - 1, z) === 0) y--;
  return y;
}
