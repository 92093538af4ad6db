// Finds the few columns that may throw spray, so that `spray` in packages/shared/src/particles/spray.ts can skip the rest.
import { ONE } from '../../packages/shared/src/water/units';
import { add, LANES, max4, min4, mul, splat, sub } from '../lib/lanes';
import { skip } from './skipped';
import {
  besideFour,
  DIRECTIONS,
  floorsOf,
  LINKS_X,
  LINKS_Z,
  ownFour,
  SPANS,
  TILE_COLUMNS,
  WATERS,
} from './tile';

/** Twin: packages/shared/src/mix.ts. */
function mix(bits: v128): v128 {
  bits = mul(v128.xor(bits, i32x4.shr_u(bits, 16)), splat(0x7feb352d));
  bits = mul(v128.xor(bits, i32x4.shr_u(bits, 15)), splat(0x846ca68b));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

/** Skips each column with a link whose water falls or is fast, and whose random count of particles is not 0. */
export function skipSpraying(first: i32, seed: i32, density: i32, fall: i32, fast: i32): void {
  for (let column = 0; column < TILE_COLUMNS; column += LANES) {
    const keys = add(
      mul(add(splat(first + column), i32x4(0, 1, 2, 3)), splat(DIRECTIONS)),
      ownFour(SPANS, column),
    );
    skipSide(column, 0, ownFour(LINKS_X, column), keys, seed, density, fall, fast);
    skipSide(column, 1, ownFour(LINKS_Z, column), keys, seed, density, fall, fast);
    skipSide(column, 2, i32x4.neg(besideFour(LINKS_X, column, 2)), keys, seed, density, fall, fast);
    skipSide(column, 3, i32x4.neg(besideFour(LINKS_Z, column, 3)), keys, seed, density, fall, fast);
  }
}

function skipSide(
  column: i32,
  direction: i32,
  outward: v128,
  keys: v128,
  seed: i32,
  density: i32,
  fall: i32,
  fast: i32,
): void {
  const speed = max4(i32x4.shr_s(outward, 8), splat(0));
  const floor = floorsOf(ownFour(SPANS, column));
  const floorBeside = floorsOf(besideFour(SPANS, column, direction));
  const sill = max4(floor, floorBeside);
  const falls = i32x4.lt_s(add(floorBeside, besideFour(WATERS, column, direction)), sub(sill, splat(fall)));
  const height = min4(max4(sub(add(floor, ownFour(WATERS, column)), sill), splat(0)), splat(16 * ONE));
  const expected = mul(min4(i32x4.shr_s(mul(i32x4.shr_s(height, 6), speed), 10), splat(ONE)), splat(density));
  const key = mix(add(mix(add(keys, splat(direction))), splat(seed)));
  const throws = i32x4.ge_s(add(expected, v128.and(key, splat(0xffff))), splat(ONE));
  skip(column, v128.and(throws, v128.or(falls, i32x4.ge_s(speed, splat(fast)))));
}
