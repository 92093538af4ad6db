// Scratch copies of the sky links on all four sides of a tile's columns. They follow seams.
import { next } from '../state';
import { linkBeyond } from './grid';
import { copyHalo, copyTile, FIELD_BYTES, ROW } from './halo';
import { splat } from './lanes';
import { address, getFour } from './memory';
import { END, firstSkyLink, hasRoofs } from './slots';

/** A cell's own links are at the cell, and those that lead to it one step back. */
export const ALONG_X = memory.data(FIELD_BYTES, 16);
export const ALONG_Z = memory.data(FIELD_BYTES, 16);
const BELOW_X = memory.data(FIELD_BYTES, 16);
const BELOW_Z = memory.data(FIELD_BYTES, 16);

function copyAxis(field: usize, array: usize, tile: i32, axis: i32): void {
  copyTile(field, address(array, firstSkyLink(0, axis)), tile);
  copyHalo(field, array, tile, axis + 2, linkBeyond(tile, axis + 2), 0);
}

/** Fills ALONG_X and ALONG_Z from an array. */
export function copyLinks(array: usize, tile: i32): void {
  copyAxis(ALONG_X, array, tile, 0);
  copyAxis(ALONG_Z, array, tile, 1);
}

/** Returns whether a tile has roofs, and if so prepares `haveRoofedLinks` for it. */
export function findRoofedLinks(tile: i32): bool {
  if (!hasRoofs(tile)) return false;
  copyAxis(BELOW_X, next, tile, 0);
  copyAxis(BELOW_Z, next, tile, 1);
  return true;
}

/** Returns a bit for each of four cells, set if the column has a roofed link. */
export function haveRoofedLinks(cell: i32): i32 {
  const alongX = v128.or(getFour(BELOW_X, cell), getFour(BELOW_X, cell - 1));
  const alongZ = v128.or(getFour(BELOW_Z, cell), getFour(BELOW_Z, cell - ROW));
  return i32x4.bitmask(i32x4.ne(v128.or(alongX, alongZ), splat(END)));
}
