// The hash of a tile's water, sand, flows and timers. Twin: packages/shared/src/water/step/hash.ts.
import { TILE_COLUMNS } from './lib/grid';
import { add, LANES, mul, splat, sumOf } from './lib/lanes';
import { get, getFour } from './lib/memory';
import { END, firstSkyLink, hasRoofs, timerOf } from './lib/slots';
import { columnCount, next, sand, shape, state } from './state';

/** Without `hasSand` the array of sand is not read, so that its pages stay unused. */
export function hashTile(tile: i32, hasSand: bool): i32 {
  const first = tile * TILE_COLUMNS;
  let sums = splat(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const keys = mix(add(splat(first + i), i32x4(0, 1, 2, 3)));
    const spans = getFour(shape, first + i);
    sums = add(sums, terms(add(keys, spans), getFour(state, first + i)));
    if (hasSand) sums = add(sums, terms(v128.xor(keys, spans), getFour(sand, first + i)));
    sums = add(sums, terms(keys, getFour(state, firstSkyLink(tile, 0) + i)));
    sums = add(sums, terms(add(keys, splat(1)), getFour(state, firstSkyLink(tile, 1) + i)));
  }
  if (hasRoofs(tile))
    for (let column = first; column < first + TILE_COLUMNS; column++) sums = add(sums, roofedTerms(column));
  return sumOf(sums);
}

function roofedTerms(column: i32): v128 {
  const key = i32x4.extract_lane(mix(splat(column)), 0);
  let sums = splat(0);
  for (let basin = get(next, column); basin !== END; basin = get(next, basin)) {
    const span = get(shape, basin);
    const values = i32x4(get(state, basin), get(sand, basin), get(state, timerOf(basin)), 0);
    sums = add(sums, terms(i32x4(key + span, key ^ span, key - span, 0), values));
  }
  for (let axis = 0; axis < 2; axis++) {
    let position = axis;
    for (let link = get(next, columnCount * (1 + axis) + column); link !== END; link = get(next, link)) {
      position += 2;
      sums = add(sums, terms(splat(key + position), i32x4(get(state, link), 0, 0, 0)));
    }
  }
  return sums;
}

function terms(keys: v128, values: v128): v128 {
  return v128.andnot(mix(v128.xor(mix(keys), values)), i32x4.eq(values, splat(0)));
}

/** Twin: packages/shared/src/mix.ts. */
function mix(bits: v128): v128 {
  const once = mul(v128.xor(bits, i32x4.shr_u(bits, 16)), splat(0x7feb352d));
  const twice = mul(v128.xor(once, i32x4.shr_u(once, 15)), splat(0x846ca68b));
  return v128.xor(twice, i32x4.shr_u(twice, 16));
}
