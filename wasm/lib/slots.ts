// The shape of a world's basins and links. Twin: packages/shared/src/water/slots.ts.
import { SKY, WALL_FLOOR } from '../../packages/shared/src/water/units';
import { columnCount, firstPair, shape, state, tileSlot } from '../state';
import {
  alongEdge,
  columnStep,
  leadsInside,
  linkBeyond,
  NONE,
  strideBeyond,
  TILE_COLUMNS,
  tileOf,
} from './grid';
import { splat } from './lanes';
import { address, areZero, clear, get } from './memory';

export const END = 0;

/** The span of a padding column. */
export const WALL_SPAN = WALL_FLOOR << 7;

export function floorOf(span: i32): i32 {
  return (span >>> 7) & ~15;
}

export function ceilingOf(span: i32): i32 {
  return select(span & 0xff, SKY, (span & 0xff) !== 0) << 16;
}

export function floorsOf(spans: v128): v128 {
  return v128.and(i32x4.shr_u(spans, 7), splat(~15));
}

export function ceilingsOf(spans: v128): v128 {
  const ceilings = v128.and(spans, splat(0xff));
  return i32x4.shl(v128.bitselect(splat(SKY), ceilings, i32x4.eq(ceilings, splat(0))), 16);
}

export function kindsOf(spans: v128): v128 {
  return v128.and(i32x4.shr_u(spans, 8), splat(7));
}

/** Whether a basin or a link is roofed. NONE is not. */
export function isRoofed(slot: i32): bool {
  return slot >= firstPair;
}

/** The basin at this end of a roofed link, for the column that has the link in this direction. */
export function nearBasin(link: i32, direction: i32): i32 {
  return get(shape, link + (direction >> 1));
}

/** The basin at the other end of that link. */
export function farBasin(link: i32, direction: i32): i32 {
  return get(shape, link + 1 - (direction >> 1));
}

/** The sky link between a column and a neighbour in the same tile. */
function skyLinkInside(column: i32, direction: i32): i32 {
  return columnCount * (1 + (direction & 1)) + column + select(0, columnStep(direction), direction < 2);
}

/** The sky link between a column and its neighbour in any direction, whichever owns it; or NONE at a wall. */
export function skyLinkToward(column: i32, direction: i32): i32 {
  if (leadsInside(column, direction)) return skyLinkInside(column, direction);
  const tile = tileOf(column);
  const first = linkBeyond(tile, direction);
  if (direction < 2) return select(NONE, skyLinkInside(column, direction), first === NONE);
  return first + alongEdge(column, direction) * strideBeyond(tile, direction);
}

/** The slot that holds a roofed basin's timer. */
export function timerOf(basin: i32): i32 {
  return basin + 1;
}

/** The sky link of a tile's first column. */
export function firstSkyLink(tile: i32, axis: i32): i32 {
  return columnCount * (1 + axis) + tile * TILE_COLUMNS;
}

/** Whether a tile has any roofed basin or roofed link. */
export function hasRoofs(tile: i32): bool {
  return get(shape, tileSlot(tile)) !== 0;
}

export function areSkyLinksStill(tile: i32): bool {
  const alongX = address(state, firstSkyLink(tile, 0));
  return areZero(alongX, TILE_COLUMNS) && areZero(address(alongX, columnCount), TILE_COLUMNS);
}

/** Sets the words of a tile's sky links in an array to 0. */
export function clearSkyLinks(array: usize, tile: i32): void {
  for (let axis = 0; axis < 2; axis++) clear(address(array, firstSkyLink(tile, axis)), TILE_COLUMNS);
}
