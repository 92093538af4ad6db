/**
 * The start bed: the height of each column's bed, with its sand, when the world was made. Cut and fill is measured from
 * it. Most tiles need not store it, as it follows from their start levels and their firm ground.
 */
import { bedSpanOf } from '../sand/layer';
import { floorOf, WALL_SPAN } from '../water/slots';
import { TILE_COLUMNS } from './grid';
import type { World } from './world';

/** Takes the bed of a new world, as it is now, as its start bed. */
export function noteStartBed(world: World, columns: readonly number[]): void {
  for (const column of columns) world.startBeds[column] = floorOf(bedSpanOf(world, column));
}

/** How far a column's bed has risen since the start, in 1/65536 voxel. It is negative where the bed has been cut. */
export function fillAt(world: World, column: number): number {
  // A column is wall until its tile has arrived.
  if (world.basins.shape[column] === WALL_SPAN) return 0;
  return floorOf(bedSpanOf(world, column)) - world.startBeds[column];
}

/**
 * The start bed of a tile that stores none. It is right for a column that began without sand, unless that has since
 * been cut, or filled where it began under water.
 */
function impliedStartBed({ basins, startLevels }: World, column: number): number {
  return Math.min(startLevels[column], floorOf(basins.shape[column]));
}

/**
 * A tile's start bed as it is stored: how far under its start level it lies in each column, which is 0 on dry land.
 * Returns null if the tile need not store it.
 */
export function startDepthsOf(world: World, tile: number): Int32Array | null {
  const { startLevels, startBeds } = world;
  const [first, end] = [tile * TILE_COLUMNS, (tile + 1) * TILE_COLUMNS];
  const beds = startBeds.subarray(first, end);
  if (beds.every((bed, i) => bed === impliedStartBed(world, first + i))) return null;
  return startLevels.slice(first, end).map((level, i) => level - beds[i]);
}

/** Sets a tile's start bed from what `startDepthsOf` gave. The tile must have its start levels and its basins. */
export function loadStartBed(world: World, tile: number, depths: Int32Array | null): void {
  const { startLevels, startBeds } = world;
  for (let i = 0, column = tile * TILE_COLUMNS; i < TILE_COLUMNS; i++, column++)
    startBeds[column] = depths ? startLevels[column] - depths[i] : impliedStartBed(world, column);
}
