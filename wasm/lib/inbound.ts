// The V_to of the sky links that lead into a row of a tile's columns, from −x and from −z. They follow seams.
import { crossed } from '../state';
import { linkBeyond, strideBeyond, TILE } from './grid';
import { splat, WORD } from './lanes';
import { address, get, set } from './memory';
import { firstSkyLink } from './slots';

const BEFORE_FIRST_ROW = memory.data(TILE * WORD, 16);

/** The address of 32 words: what enters each column of a row from −z. */
export function inboundAlongZ(tile: i32, row: i32): usize {
  if (row > 0) return address(crossed, firstSkyLink(tile, 1) + (row - 1) * TILE);
  const first = linkBeyond(tile, 3);
  const stride = strideBeyond(tile, 3);
  for (let x = 0; x < TILE; x++) set(BEFORE_FIRST_ROW, x, get(crossed, first + x * stride));
  return BEFORE_FIRST_ROW;
}

/** What enters the first column of a row from −x, as `inboundAlongX` takes it. */
export function beforeRow(tile: i32, row: i32): v128 {
  return splat(get(crossed, linkBeyond(tile, 2) + row * strideBeyond(tile, 2)));
}

/** What enters four columns from −x, given the links that the four before them own, and their own. */
export function inboundAlongX(before: v128, own: v128): v128 {
  return i32x4.shuffle(before, own, 3, 4, 5, 6);
}
