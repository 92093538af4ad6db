// What `nextVelocities` reads, field by field, so that four links are plain loads.
//
// A field has a cell for each column of a tile and its halo. After those come cells for a batch of gathered links.
import { FIELD_BYTES, ROW, TILE_CELLS } from './lib/halo';
import { WORD } from './lib/lanes';

/** Links are computed this many at a time. */
export const BATCH = 256;

/**
 * The layout of a batch is an axis, for the open sky links along it, or this, for any links. It is always a constant,
 * so the compiler makes each layout its own code, and leaves the terms for roofs out of the first two.
 */
export const GATHERED = 2;

/** The first cell of the gathered links' ends a. Their ends b follow a batch later. */
export const ENDS_A = TILE_CELLS;
const END_BYTES = FIELD_BYTES + 2 * BATCH * WORD;

export const FLOOR = memory.data(END_BYTES, 16);
export const CEILING = memory.data(END_BYTES, 16);
/** The logarithm of the friction of the basin's ground. */
export const FRICTION = memory.data(END_BYTES, 16);
/** The basin's water, but no more than a link can carry. */
export const DEPTH = memory.data(END_BYTES, 16);
export const HEAD = memory.data(END_BYTES, 16);
/** The head that pushes, which looks half a tick ahead. */
export const PUSHING_HEAD = memory.data(END_BYTES, 16);
/** The rest level. It is filled in only if the world has any. */
export const REST = memory.data(END_BYTES, 16);
export const STATUS = memory.data(END_BYTES, 16);
/** The Coriolis turn. It is filled in only if the world has any. */
export const TURN = memory.data(END_BYTES, 16);

/** The slots of the gathered links. */
export const LINKS = memory.data(BATCH * WORD, 16);
/** These have a word for each end a, and then for each end b. An end faces the way that its link leads. */
export const BASINS = memory.data(2 * BATCH * WORD, 16);
export const COLUMNS = memory.data(2 * BATCH * WORD, 16);
export const FACINGS = memory.data(2 * BATCH * WORD, 16);

/** The step from the cell of a link's end a to that of its end b. */
export function stepToB(layout: i32): i32 {
  return layout === GATHERED ? BATCH : layout === 0 ? 1 : ROW;
}
