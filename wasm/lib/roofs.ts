// Walks the roofed links of a column, basin by basin. Basins and links both run from the sky down, so one walk down
// each side meets the links of each basin in turn.
import { next } from '../state';
import { NONE } from './grid';
import { WORD } from './lanes';
import { get, set } from './memory';
import { END, nearBasin, skyLinkToward } from './slots';

/** The sky link of each side, and the next roofed link that the walk has not yet passed there. */
const SKY_LINKS = memory.data(4 * WORD, 16);
const CURSORS = memory.data(4 * WORD, 16);

/** Code that names each direction is quicker than a loop over them, as the compiler works out what depends on it. */
export function beginWalk(column: i32): void {
  beginSide(column, 0);
  beginSide(column, 1);
  beginSide(column, 2);
  beginSide(column, 3);
}

function beginSide(column: i32, direction: i32): void {
  const link = skyLinkToward(column, direction);
  set(SKY_LINKS, direction, link);
  set(CURSORS, direction, link === NONE ? END : get(next, link));
}

/** The sky link of one side of the column, or NONE at a wall. */
export function skyLinkOf(direction: i32): i32 {
  return get(SKY_LINKS, direction);
}

/** Takes the next roofed link of a basin on one side, or returns END if it has no more. */
export function takeLink(basin: i32, direction: i32): i32 {
  const link = get(CURSORS, direction);
  if (link === END || nearBasin(link, direction) !== basin) return END;
  set(CURSORS, direction, get(next, link));
  return link;
}
