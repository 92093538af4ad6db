// The arrays of the one tile that this module holds, with a word for each column unless they say otherwise.
import { splat, WORD } from '../lib/lanes';
import { address, getFour } from '../lib/memory';

export const TILE = 32;
export const TILE_COLUMNS = TILE * TILE;
export const DIRECTIONS = 4;
export const PLAIN_BYTES = TILE_COLUMNS * WORD;
const HALO_BYTES = PLAIN_BYTES + DIRECTIONS * TILE * WORD;

// These have a halo: a row of words for the columns beyond each edge. It is laid out so that a step along z is always
// one row: the halo toward −z, then the tile, then the halos toward +z, +x and −x.
export const SPANS = memory.data(HALO_BYTES, 16);
export const WATERS = memory.data(HALO_BYTES, 16);
export const FOAM = memory.data(HALO_BYTES, 16);
export const MUD = memory.data(HALO_BYTES, 16);
/** The velocities of sky links. Toward −x and −z along its own axis, a halo holds the links that lead into the tile. */
export const LINKS_X = memory.data(HALO_BYTES, 16);
export const LINKS_Z = memory.data(HALO_BYTES, 16);
/** The first roofed link under each of those. */
export const BELOW_X = memory.data(HALO_BYTES, 16);
export const BELOW_Z = memory.data(HALO_BYTES, 16);

/** The first roofed basin of each column. */
export const BELOW = memory.data(PLAIN_BYTES, 16);
/** The spans without their sand. */
export const FIRM = memory.data(PLAIN_BYTES, 16);
export const SAND = memory.data(PLAIN_BYTES, 16);
export const NEXT_FOAM = memory.data(PLAIN_BYTES, 16);
export const NEXT_MUD = memory.data(PLAIN_BYTES, 16);
/** What `flagsAt` gives for each column. */
export const COLUMN_FLAGS = memory.data(PLAIN_BYTES, 16);
/** These two have four floats for each column. */
export const TEXELS = memory.data(4 * PLAIN_BYTES, 16);
export const SAND_TEXELS = memory.data(4 * PLAIN_BYTES, 16);

export let film: v128;
export let deep: v128;
/** Deeper water than this is drawn. Like the two above, it is in 1/65536 voxel. */
export let dampDepth: v128;

export function configure(newFilm: i32, newDeep: i32, newDampDepth: i32): void {
  film = splat(newFilm);
  deep = splat(newDeep);
  dampDepth = splat(newDampDepth);
}

/** Reads four columns of an array that has a halo. */
export function ownFour(array: usize, column: i32): v128 {
  return getFour(array, TILE + column);
}

/** Reads their neighbours in a direction. */
export function besideFour(array: usize, column: i32, direction: i32): v128 {
  if (direction & 1) return ownFour(array, column + (direction === 1 ? TILE : -TILE));
  const inHalo = TILE_COLUMNS + (direction === 0 ? 2 : 3) * TILE + (column >> 5);
  if (direction === 0) {
    const last = select(inHalo, TILE + column + 4, (column & 31) === TILE - 4);
    return v128.load32_lane(address(array, last), ownFour(array, column + 1), 3);
  }
  const first = select(inHalo, TILE + column - 1, (column & 31) === 0);
  return v128.load32_lane(address(array, first), ownFour(array, column - 1), 0);
}

/** The same as in packages/shared/src/water/slots.ts. */
export function floorsOf(spans: v128): v128 {
  return v128.and(i32x4.shr_u(spans, 7), splat(~15));
}

/** A mask of the columns whose water is deep enough to draw. */
export function areWet(column: i32): v128 {
  return i32x4.gt_s(ownFour(WATERS, column), dampDepth);
}
