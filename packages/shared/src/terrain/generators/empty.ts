/** A world of nothing but a floor, or of the ground, the sand and the water that a script gives as grids. */
import { formatCount, Refusal } from '../../refusal';
import type { Vec3 } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import type { Simulation } from '../../world/world';
import type { WorldBuilder } from '../world-builder';
import { USUAL_SIZES } from './catalog';
import type { FlatGenerator } from './generator';

/** Heights in voxels, row by row: column x, z is at `z * width + x`. */
export interface Grids {
  ground?: ArrayLike<unknown> | undefined;
  /** The sand's depth on the ground. */
  sand?: ArrayLike<unknown> | undefined;
  water?: ArrayLike<unknown> | undefined;
}

const EARTH = '#b9a582';

export const empty: FlatGenerator = {
  version: 1,
  size: USUAL_SIZES.empty,
  generate: (builder) => builder.finish(),
};

export function generateFromGrids(builder: WorldBuilder, { ground, sand, water }: Grids): Simulation {
  const { size } = builder;
  const groundAt = readGrid('ground', ground, size, 0);
  const sandAt = readGrid('sand', sand, size, 0);
  const bedAt = (x: number, z: number): number => groundAt(x, z) + sandAt(x, z);
  const levelAt = readGrid('water', water, size, -Infinity);
  if (ground) {
    // Ground that is under one voxel high has no voxel, and is drawn in the palette's first colour.
    builder.voxelFor(EARTH);
    builder.layGround((x, z) => [[roundToBed(groundAt(x, z)), EARTH]]);
    builder.layFineBed(groundAt);
  }
  builder.laySand((x, z) => {
    if (bedAt(x, z) <= size[1]) return sandAt(x, z);
    throw new Refusal(
      `Bad world options. sand: at x = ${x} and z = ${z} it reaches a height of ${bedAt(x, z)}, and the world is ${size[1]} high`,
    );
  });
  // The bed is rounded, so a level is compared with the bed as it was given.
  return builder.finish((x, z) => (levelAt(x, z) > bedAt(x, z) ? levelAt(x, z) : 0));
}

/** Checks a grid, and returns a function that reads it. A grid that is left out is 0 everywhere. */
function readGrid(
  name: keyof Grids,
  grid: ArrayLike<unknown> | undefined,
  [width, height, depth]: Vec3,
  min: number,
): (x: number, z: number) => number {
  if (!grid) return () => 0;
  const bad = (problem: string): Refusal => new Refusal(`Bad world options. ${name}: ${problem}`);
  if (grid.length !== width * depth) {
    throw bad(
      `a world of ${width} × ${depth} columns needs ${formatCount(width * depth)} numbers, ` +
        `and this grid has ${formatCount(grid.length)}`,
    );
  }
  for (let i = 0; i < grid.length; i++) {
    const value = grid[i];
    if (typeof value === 'number' && Number.isFinite(value) && value >= min && value <= height) continue;
    const found = typeof value === 'number' ? value : `of type ${typeof value}`;
    const range = min === 0 ? `from 0 to ${height}` : `up to ${height}`;
    throw bad(
      `item ${i}, at x = ${i % width} and z = ${Math.floor(i / width)}, is ${found}; ` +
        `expected a finite number ${range}, the world's height`,
    );
  }
  return (x, z) => grid[z * width + x] as number;
}
