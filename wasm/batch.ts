// What `nextVelocity` reads, field by field, so that four links are plain loads.
//
// The fields of an end hold a tile and its halo, and after those the two ends of a batch of gathered links.
import { FIELD_BYTES, TILE_CELLS } from './lib/halo';
import { WORD } from './lib/lanes';

/** Links are gathered this many at a time. */
export const BATCH = 64;
export const ENDS_A = TILE_CELLS;
export const ENDS_B = TILE_CELLS + BATCH;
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
export const REST = memory.data(END_BYTES, 16);
export const STATUS = memory.data(END_BYTES, 16);

/** These have a word for each link of a batch. They are `Stencil` in TypeScript, and the link's own numbers. */
export const VELOCITY = memory.data(BATCH * WORD, 16);
export const TURN = memory.data(BATCH * WORD, 16);
export const BACK_VOLUME = memory.data(BATCH * WORD, 16);
export const BACK_VELOCITY = memory.data(BATCH * WORD, 16);
export const AHEAD_VOLUME = memory.data(BATCH * WORD, 16);
export const AHEAD_VELOCITY = memory.data(BATCH * WORD, 16);
export const RIGHT_VOLUME = memory.data(BATCH * WORD, 16);
export const RIGHT_VELOCITY = memory.data(BATCH * WORD, 16);
export const RIGHT_INWARD = memory.data(BATCH * WORD, 16);
export const LEFT_VOLUME = memory.data(BATCH * WORD, 16);
export const LEFT_VELOCITY = memory.data(BATCH * WORD, 16);
export const LEFT_INWARD = memory.data(BATCH * WORD, 16);
/** For each four links, at the first of them: the cell of their ends a, and the address of their next velocities. */
export const CELL = memory.data(BATCH * WORD, 16);
export const TARGET = memory.data(BATCH * WORD, 16);
