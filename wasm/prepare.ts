// Pass 1: the timer and the wet links of each basin. Twin: packages/shared/src/water/step/prepare.ts.
import { headAt, headsOf, nextTight } from './basin';
import { chainAt, listBelow, slotAt } from './lib/chains';
import { leadsInside, linkBeyond, NONE, strideBeyond, TILE, TILE_COLUMNS } from './lib/grid';
import { cellOf, copyTileAndHalo, ROW, SPAN } from './lib/halo';
import { add, LANES, max4, WORD } from './lib/lanes';
import { address, get, getFour, increase, set, setFour } from './lib/memory';
import { ceilingOf, firstSkyLink, floorOf, floorsOf, hasRoofs, timerOf } from './lib/slots';
import { IS_TIGHT, markDirty, shape, state, status, WAS_TIGHT } from './state';

/** Stands for the span beyond a wall. No real span has all its bits set. */
const WALL = -1;

export function prepare(tile: i32): void {
  // Where there are no roofs no basin has over four links, and fewer count as four.
  if (!hasRoofs(tile)) return memory.fill(address(status, tile * TILE_COLUMNS), 0, TILE_COLUMNS * WORD);
  updateTimers(tile);
  countWetLinks(tile);
}

function updateTimers(tile: i32): void {
  let changed = 0;
  for (let entry = listBelow(tile * TILE_COLUMNS, TILE_COLUMNS, 1) - 1; entry >= 0; entry--) {
    const basin = slotAt(entry);
    const before = get(state, timerOf(basin));
    const after = nextTight(before, headAt(basin), ceilingOf(basin));
    set(state, timerOf(basin), after);
    set(status, basin, i32(after > 0) * IS_TIGHT + i32(before > 0) * WAS_TIGHT);
    changed |= before ^ after;
  }
  if (changed !== 0) markDirty(tile);
}

function countWetLinks(tile: i32): void {
  countWetSkyLinks(tile);
  for (let axis = 0; axis < 2; axis++) countWetRoofedLinks(tile, axis);
}

function countWetSkyLinks(tile: i32): void {
  copyTileAndHalo(SPAN, shape, tile, 4, WALL);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    const floors = floorsOf(getFour(SPAN, cell));
    const heads = headsOf(getFour(SPAN, cell), getFour(state, tile * TILE_COLUMNS + i));
    let count = areWet(floors, heads, cell + 1);
    count = add(count, areWet(floors, heads, cell - 1));
    count = add(count, areWet(floors, heads, cell + ROW));
    setFour(status, tile * TILE_COLUMNS + i, add(count, areWet(floors, heads, cell - ROW)));
  }
}

function countWetRoofedLinks(tile: i32, axis: i32): void {
  for (let entry = listBelow(firstSkyLink(tile, axis), TILE_COLUMNS, 1) - 1; entry >= 0; entry--) {
    const a = get(shape, slotAt(entry));
    const b = get(shape, slotAt(entry) + 1);
    // Both are found before either is stored, so that the sill is computed once.
    const isWetA = isWet(a, b);
    const isWetB = isWet(b, a);
    increase(status, a, isWetA);
    increase(status, b, isWetB & i32(leadsInside(chainAt(entry), axis)));
  }
  const inbound = linkBeyond(tile, axis + 2);
  if (inbound === NONE) return;
  for (let entry = listBelow(inbound, TILE, strideBeyond(tile, axis + 2)) - 1; entry >= 0; entry--) {
    const b = get(shape, slotAt(entry) + 1);
    increase(status, b, isWet(b, get(shape, slotAt(entry))));
  }
}

/** Returns 1 if a basin's head is over the sill of its link to another, and else 0. */
function isWet(own: i32, other: i32): i32 {
  return i32(headAt(own) > max(floorOf(own), floorOf(other)));
}

/** `isWet` for four sky basins, toward the four scratch cells at `other`. */
function areWet(floors: v128, heads: v128, other: i32): v128 {
  const spans = getFour(SPAN, other);
  return i32x4.shr_u(
    v128.andnot(i32x4.gt_s(heads, max4(floors, floorsOf(spans))), i32x4.eq(spans, i32x4.splat(WALL))),
    31,
  );
}
