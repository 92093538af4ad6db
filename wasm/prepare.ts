// Pass 1: the wet links and the timer of each basin. Twin: water/plain-water.ts.
import { PRESSURE, TIGHT_TICKS } from '../packages/shared/src/water/step/link';
import { ONE } from '../packages/shared/src/water/units';
import { chainAt, listBelow, slotAt } from './lib/chains';
import { add, LANES, most, WORD } from './lib/lanes';
import { cellOf, floorsOf, headsOf, layWithBorders, read, ROW, SPAN } from './lib/halo';
import {
  address,
  firstLink,
  get,
  getFour,
  hasRoofs,
  increase,
  IS_TIGHT,
  linkBeyond,
  NONE,
  set,
  setFour,
  shape,
  state,
  stir,
  strideBeyond,
  TILE,
  TILE_COLUMNS,
  traits,
  WAS_TIGHT,
} from './state';

/** No real span has its sign bit set. */
const WALL = -1;

function floorOf(basin: i32): i32 {
  return get(shape, basin) << 16;
}

function ceilingOf(basin: i32): i32 {
  return get(shape, basin) & -ONE;
}

function headOf(basin: i32): i32 {
  const water = get(state, basin);
  return floorOf(basin) + water + (PRESSURE - 1) * max(0, water - (ceilingOf(basin) - floorOf(basin)));
}

/** Whether a column of a tile has its neighbour along an axis in the same tile. */
export function leadsInside(column: i32, axis: i32): bool {
  return ((column >> (5 * axis)) & (TILE - 1)) !== TILE - 1;
}

function runTimers(tile: i32): void {
  let changed = 0;
  for (let entry = listBelow(tile * TILE_COLUMNS, TILE_COLUMNS, 1) - 1; entry >= 0; entry--) {
    const basin = slotAt(entry);
    const before = get(state, basin + 1);
    const isNear = headOf(basin) > ceilingOf(basin) - (before > 0 ? ONE : ONE / 4);
    const after = select(TIGHT_TICKS, max(0, before - 1), isNear);
    set(state, basin + 1, after);
    set(traits, basin, i32(after > 0) * IS_TIGHT + i32(before > 0) * WAS_TIGHT);
    changed |= before ^ after;
  }
  stir(tile, changed !== 0);
}

function countSkyLinks(tile: i32): void {
  layWithBorders(SPAN, shape, tile, 4, WALL);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    const floors = floorsOf(read(SPAN, cell));
    const heads = headsOf(read(SPAN, cell), getFour(state, tile * TILE_COLUMNS + i));
    let count = isWet(floors, heads, cell + 1);
    count = add(count, isWet(floors, heads, cell - 1));
    count = add(count, isWet(floors, heads, cell + ROW));
    setFour(traits, tile * TILE_COLUMNS + i, add(count, isWet(floors, heads, cell - ROW)));
  }
}

/** 1 where a head is over the sill toward some cells. */
function isWet(floors: v128, heads: v128, toward: i32): v128 {
  const spans = read(SPAN, toward);
  return i32x4.shr_u(v128.andnot(i32x4.gt_s(heads, most(floors, floorsOf(spans))), spans), 31);
}

function countRoofedLinks(tile: i32, axis: i32): void {
  for (let entry = listBelow(firstLink(tile, axis), TILE_COLUMNS, 1) - 1; entry >= 0; entry--) {
    const a = get(shape, slotAt(entry));
    const b = get(shape, slotAt(entry) + 1);
    const sill = max(floorOf(a), floorOf(b));
    increase(traits, a, i32(sill < headOf(a)));
    increase(traits, b, i32(sill < headOf(b)) & i32(leadsInside(chainAt(entry), axis)));
  }
  const inbound = linkBeyond(tile, axis + 2);
  if (inbound === NONE) return;
  for (let entry = listBelow(inbound, TILE, strideBeyond(tile, axis + 2)) - 1; entry >= 0; entry--) {
    const b = get(shape, slotAt(entry) + 1);
    increase(traits, b, i32(max(floorOf(get(shape, slotAt(entry))), floorOf(b)) < headOf(b)));
  }
}

export function survey(tile: i32): void {
  // Where there are no roofs no basin has over four links, and fewer count as four.
  if (!hasRoofs(tile)) return memory.fill(address(traits, tile * TILE_COLUMNS), 0, TILE_COLUMNS * WORD);
  runTimers(tile);
  countSkyLinks(tile);
  for (let axis = 0; axis < 2; axis++) countRoofedLinks(tile, axis);
}
