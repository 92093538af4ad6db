// Basins as their links see them. Twin: `endOf` in packages/shared/src/water/step/basin.ts.
import { WALL_FLOOR } from '../packages/shared/src/water/units';
import { boundedFour, headsOf } from './basin';
import { CEILING, DEPTH, FLOOR, FRICTION, HEAD, PUSHING_HEAD } from './batch';
import { deep, frictionsOf, maxLead } from './coefficients';
import { add, clamp, LANES, min4, negated, shiftTowardZero, splat, sub } from './lib/lanes';
import { getFour, setFour } from './lib/memory';
import { ceilingsOf, floorsOf, kindsOf } from './lib/slots';

/**
 * Works out the fields of some ends. FLOOR holds their spans, DEPTH their water, and PUSHING_HEAD the water before.
 * `isOpen` is a constant, and true if all are sky basins.
 */
export function unpackEnds(from: i32, to: i32, isOpen: bool): void {
  for (let cell = from; cell < to; cell += LANES) {
    const spans = getFour(FLOOR, cell);
    const floors = floorsOf(spans);
    const waters = boundedFour(getFour(DEPTH, cell));
    const heads = isOpen ? add(floors, waters) : headsOf(spans, waters);
    const before = getFour(PUSHING_HEAD, cell);
    const rise = isOpen ? sub(waters, boundedFour(before)) : sub(heads, headsOf(spans, before));
    // A padding column gets a floor that no head can pass.
    const isPadding = i32x4.gt_s(floors, splat(WALL_FLOOR - 1));
    setFour(FLOOR, cell, v128.or(floors, i32x4.shr_u(isPadding, 2)));
    if (!isOpen) setFour(CEILING, cell, ceilingsOf(spans));
    setFour(FRICTION, cell, frictionsOf(kindsOf(spans)));
    setFour(DEPTH, cell, min4(waters, deep));
    setFour(HEAD, cell, heads);
    setFour(PUSHING_HEAD, cell, add(heads, clamp(shiftTowardZero(rise, 1), negated(maxLead), maxLead)));
  }
}
