// What `sandLeaving` reads and writes, field by field, so that four basins are plain loads.
//
// A field has a cell for each column of a tile and its halo. After those come cells for a batch of gathered basins, and
// for what lies beyond each of their sides. `isOpen` is always a constant, and true for the cells of the tile.
import { FIELD_BYTES, ROW, TILE_CELLS } from '../lib/halo';
import { WORD } from '../lib/lanes';
import { address, getFour } from '../lib/memory';

export const BATCH = 32;
export const GATHERED = TILE_CELLS;
const BYTES = FIELD_BYTES + 5 * BATCH * WORD;

/** A basin's sand word. `sandLeaving` replaces it with the amount by which it changes. */
export const SAND = memory.data(BYTES, 16);
export const FLOOR = memory.data(BYTES, 16);
/** Only the gathered cells have a ceiling. */
export const CEILING = memory.data(BYTES, 16);
/** The floor less the rest level. */
export const LEVEL = memory.data(BYTES, 16);
/** The room that is left for sand, which is 0 beyond a wall. */
export const ROOM = memory.data(BYTES, 16);
export const WATER = memory.data(BYTES, 16);
/** The speed of the water, if that is under the open sky. */
export const CURRENT = memory.data(BYTES, 16);
const VELOCITIES = memory.data(2 * BYTES, 16);
const AMOUNTS = memory.data(4 * BYTES, 16);

/** The step from a basin's cell to the cell beyond one of its sides. */
export function stepToward(direction: i32, isOpen: bool): i32 {
  return isOpen ? (1 - (direction & 2)) * select(ROW, 1, direction & 1) : (1 + direction) * BATCH;
}

/** A field of what lies beyond one side of four basins. */
export function beyond(field: usize, direction: i32, cell: i32, isOpen: bool): v128 {
  return getFour(field, cell + stepToward(direction, isOpen));
}

/** The field that has, at a basin's cell, the velocity of the link on one of its sides. */
export function velocitiesOf(direction: i32, isOpen: bool): usize {
  return address(VELOCITIES + (direction & 1) * BYTES, direction < 2 ? 0 : stepToward(direction, isOpen));
}

/** The field of the sand that leaves by one side. */
export function amountsOf(direction: i32): usize {
  return AMOUNTS + direction * BYTES;
}
