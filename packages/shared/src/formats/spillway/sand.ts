/** The sand and the start bed of a .spillway file. A world that has no need of one has no parts for it. */
import { bindingOf, BINDINGS, sandDepthOf } from '../../sand/layer';
import { KEEP_STATE, Patch } from '../../water/backend';
import { floorOf } from '../../water/slots';
import { WALL_FLOOR } from '../../water/units';
import { TILE_COLUMNS } from '../../world/grid';
import { loadStartBed, startDepthsOf } from '../../world/start-bed';
import type { World } from '../../world/world';
import { damagedWorld } from './header';
import { listSlots, type NextPart, readWords, wordBytes } from './tiles';

function basinsOf({ basins }: World, tile: number): number[] {
  const { columns, roofed } = listSlots(basins, tile);
  return [...columns, ...roofed];
}

/** A tile's sand as a word for each of its basins, or no bytes if it has none. */
export function sandBytes(world: World, tile: number): Uint8Array {
  const words = basinsOf(world, tile).map((basin) => world.water.sand[basin]);
  return wordBytes(words.some((word) => word !== 0) ? words : []);
}

/** Reads a tile's sand. It lies on the land and under the water, so it is read between the two. */
export function readSand(world: World, tile: number, nextPart: NextPart): void {
  const { basins, water } = world;
  const slots = basinsOf(world, tile);
  const words = readWords(nextPart, slots.length, 'the sand of a tile does not fit its voxels');
  if (!words) return;
  const patch = new Patch();
  slots.forEach((basin, i) => {
    const [depth, binding] = [sandDepthOf(words[i]), bindingOf(words[i])];
    if (binding < 0 || binding >= BINDINGS.length || (depth === 0 && binding !== 0))
      throw damagedWorld('the binding of some sand is out of range');
    patch.set(basin, KEEP_STATE, words[i]);
  });
  checkDepths(world, tile, new Map(slots.map((basin, i) => [basin, sandDepthOf(words[i])])));
  patch.set(basins.firstTile + tile, 1);
  water.write(patch);
}

/**
 * An edit can lift sand over the world's top, and many ledges at once can overfill a shaft. So the only bound is the
 * highest floor that a span holds, for the sky's sand and for all of a column's together.
 */
function checkDepths({ grid, basins }: World, tile: number, depths: Map<number, number>): void {
  const depthOf = (basin: number): number => depths.get(basin) ?? 0;
  for (const column of grid.columnsOf(tile)) {
    const total = basins.chain(column).reduce((sum, basin) => sum + depthOf(basin), 0);
    if (Math.max(total, floorOf(basins.shape[column]) + depthOf(column)) > WALL_FLOOR)
      throw damagedWorld('a column has more sand than it can hold');
  }
}

/** A tile's start bed as a word for each of its columns in the world, or no bytes if it need not store it. */
export function startBedBytes(world: World, tile: number): Uint8Array {
  const depths = startDepthsOf(world, tile);
  return wordBytes(depths ? world.grid.columnsOf(tile).map((column) => depths[column % TILE_COLUMNS]) : []);
}

/** Reads a tile's start bed, if the file has a part for it. It is measured from the start levels, which come with the water. */
export function readStartBed(world: World, tile: number, nextPart: NextPart | null): void {
  const columns = world.grid.columnsOf(tile);
  const words = nextPart && readWords(nextPart, columns.length, 'the start bed of a tile is incomplete');
  if (!words) return loadStartBed(world, tile, null);
  const depths = new Int32Array(TILE_COLUMNS);
  columns.forEach((column, i) => {
    if (words[i] < 0 || words[i] > world.startLevels[column])
      throw damagedWorld('its start bed is out of range');
    depths[column % TILE_COLUMNS] = words[i];
  });
  loadStartBed(world, tile, depths);
}
