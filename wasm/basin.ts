// The arithmetic of one basin. A name in the plural does four at once.
// Twin: packages/shared/src/water/step/basin.ts.
import { PRESSURE, TIGHT_TICKS } from '../packages/shared/src/water/step/constants';
import { ONE } from '../packages/shared/src/water/units';
import { HEAD, REST, SPAN, STATUS, WATER } from './lib/halo';
import { add, LANES, max4, splat, sub } from './lib/lanes';
import { get, getFour, set, setFour } from './lib/memory';
import { ceilingOf, ceilingsOf, floorOf, floorsOf } from './lib/slots';
import { IS_TIGHT, shape, state, status } from './state';

function headOf(floor: i32, ceiling: i32, water: i32): i32 {
  return floor + water + (PRESSURE - 1) * max(0, water - (ceiling - floor));
}

export function headAt(basin: i32): i32 {
  return headOf(floorOf(basin), ceilingOf(basin), get(state, basin));
}

export function headsOf(spans: v128, waters: v128): v128 {
  const floors = floorsOf(spans);
  const excess = max4(splat(0), sub(waters, sub(ceilingsOf(spans), floors)));
  return add(add(floors, waters), sub(i32x4.shl(excess, ctz(PRESSURE)), excess));
}

export function nextTight(tight: i32, head: i32, ceiling: i32): i32 {
  const isNearCeiling = head > ceiling - (tight > 0 ? ONE : ONE / 4);
  return select(TIGHT_TICKS, max(0, tight - 1), isNearCeiling);
}

export function degreesOf(statuses: v128): v128 {
  return max4(splat(4), v128.and(statuses, splat(IS_TIGHT - 1)));
}

/** Copies a basin into a scratch cell, which is this copy's `End`. `fillHeads` then adds its head. */
export function copyEnd(cell: i32, basin: i32, restLevel: i32): void {
  set(SPAN, cell, get(shape, basin));
  set(WATER, cell, get(state, basin));
  set(STATUS, cell, get(status, basin));
  set(REST, cell, restLevel);
}

/** Computes the heads of some scratch cells from their spans and water. */
export function fillHeads(from: i32, to: i32): void {
  for (let cell = from; cell < to; cell += LANES)
    setFour(HEAD, cell, headsOf(getFour(SPAN, cell), getFour(WATER, cell)));
}
