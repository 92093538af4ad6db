// The arithmetic of one basin. A name in the plural does four at once.
// Twin: packages/shared/src/water/step/basin.ts.
import { MAX_EXCESS, MAX_WATER, PRESSURE, TIGHT_TICKS } from '../packages/shared/src/water/step/constants';
import { ONE } from '../packages/shared/src/water/units';
import { add, clamp, splat, sub } from './lib/lanes';
import { ceilingOf, ceilingsOf, floorOf, floorsOf } from './lib/slots';

export function bounded(water: i32): i32 {
  return i32(min(u32(water), u32(MAX_WATER)));
}

export function boundedFour(waters: v128): v128 {
  return i32x4.min_u(waters, splat(MAX_WATER));
}

export function headOf(span: i32, water: i32): i32 {
  const surface = floorOf(span) + bounded(water);
  return surface + (PRESSURE - 1) * min(max(0, surface - ceilingOf(span)), MAX_EXCESS);
}

export function headsOf(spans: v128, waters: v128): v128 {
  const surfaces = add(floorsOf(spans), boundedFour(waters));
  const excess = clamp(sub(surfaces, ceilingsOf(spans)), splat(0), splat(MAX_EXCESS));
  return add(surfaces, sub(i32x4.shl(excess, ctz(PRESSURE)), excess));
}

export function nextTight(tight: i32, head: i32, ceiling: i32): i32 {
  const isNearCeiling = head > ceiling - (tight > 0 ? ONE : ONE / 4);
  return select(TIGHT_TICKS, max(0, tight - 1), isNearCeiling);
}
