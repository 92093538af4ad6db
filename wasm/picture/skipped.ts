// Chooses the columns that are left to the TypeScript, which can follow chains of roofed basins and links.
import { LANES, splat } from '../lib/lanes';
import { getFour, set, setFour } from '../lib/memory';
import {
  areWet,
  BELOW,
  BELOW_X,
  BELOW_Z,
  besideFour,
  ownFour,
  PLAIN_BYTES,
  TEXELS,
  TILE_COLUMNS,
} from './tile';
import { partOf } from './texels';

/** A mask for each column. */
export const IS_SKIPPED = memory.data(PLAIN_BYTES, 16);
/** The list that `listSkipped` makes. */
export const SKIPPED = memory.data(PLAIN_BYTES, 16);

export function skip(column: i32, mask: v128): void {
  setFour(IS_SKIPPED, column, v128.or(getFour(IS_SKIPPED, column), mask));
}

export function skipNone(): void {
  for (let column = 0; column < TILE_COLUMNS; column += LANES) setFour(IS_SKIPPED, column, splat(0));
}

export function skipRoofedBasins(): void {
  for (let column = 0; column < TILE_COLUMNS; column += LANES)
    skip(column, i32x4.ne(getFour(BELOW, column), splat(0)));
}

export function skipRoofedLinks(): void {
  for (let column = 0; column < TILE_COLUMNS; column += LANES) {
    const alongX = v128.or(ownFour(BELOW_X, column), besideFour(BELOW_X, column, 2));
    const alongZ = v128.or(ownFour(BELOW_Z, column), besideFour(BELOW_Z, column, 3));
    skip(column, i32x4.ne(v128.or(alongX, alongZ), splat(0)));
  }
}

/** A column that has just become wet needs a velocity, even in an update that leaves the others' as they are. */
export function skipNewlyWet(): void {
  for (let column = 0; column < TILE_COLUMNS; column += LANES)
    skip(column, v128.and(areWet(column), f32x4.le(partOf(TEXELS, column, 3), splat(0))));
}

/** Returns the length of the list. */
export function listSkipped(): i32 {
  let length = 0;
  for (let column = 0; column < TILE_COLUMNS; column += LANES) {
    for (let lanes = i32x4.bitmask(getFour(IS_SKIPPED, column)); lanes !== 0; lanes &= lanes - 1)
      set(SKIPPED, length++, column + ctz(lanes));
  }
  return length;
}
