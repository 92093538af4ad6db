// Arithmetic that gives the same bits on every CPU and GPU. Twin: packages/shared/src/water/step/fixed-point.ts.
import { add, max4, min4, mul, splat, sub } from './lib/lanes';

export const WHOLE = 1 << 19;
export const OCTAVE = 4096;
/** The exponent of the float 1, as a logarithm. */
const BIAS = 127 * OCTAVE;

/** Floats give a guess that is right or one too large. The remainder is short, so it is exact though products wrap. */
export function mulDiv(a: v128, b: v128, c: v128): v128 {
  const product = f32x4.mul(f32x4.convert_i32x4_s(a), f32x4.convert_i32x4_s(b));
  const guess = nearestWhole(f32x4.div(product, f32x4.convert_i32x4_s(c)));
  return add(guess, i32x4.shr_s(sub(mul(a, b), mul(guess, c)), 31));
}

/** 2^bits / c, rounded down. It is exact up to 2¹⁹, and up to 2²³ if a float holds c. */
export function reciprocal(bits: i32, c: v128): v128 {
  const guess = nearestWhole(f32x4.div(splat((127 + bits) << 23), f32x4.convert_i32x4_s(c)));
  return add(guess, i32x4.gt_s(mul(guess, c), splat(i32(i64(1) << bits))));
}

/** Added to 2²³, a float is rounded to a whole number that is its own mantissa. That is quicker than converting. */
function nearestWhole(value: v128): v128 {
  const big = f32x4.splat(0x80_0000);
  return sub(f32x4.add(value, big), big);
}

export function longProduct(speed: v128, factor: v128): v128 {
  const fine = i32x4.shr_u(mul(v128.and(speed, splat(4095)), factor), 12);
  return add(mul(i32x4.shr_u(speed, 12), factor), fine);
}

export function fractionOf(speed: v128, fraction: v128): v128 {
  return i32x4.shr_u(longProduct(speed, fraction), 7);
}

function bow(logarithm: v128): v128 {
  const x = v128.and(logarithm, splat(OCTAVE - 1));
  // This product fits half a word, where multiplying is quicker.
  const rest = i16x8.mul(sub(splat(OCTAVE), x), splat(11));
  return i32x4.shr_u(mul(x, rest), 17);
}

/** The bits of a float are its logarithm, with straight lines between the powers of two. */
export function log2(value: v128): v128 {
  const straight = sub(i32x4.shr_u(f32x4.convert_i32x4_s(min4(value, splat(1 << 24))), 11), splat(BIAS));
  return add(straight, bow(straight));
}

/** The float whose bits are a logarithm, less the bow. */
function powerOf(logarithm: v128): v128 {
  return i32x4.shl(add(sub(logarithm, bow(logarithm)), splat(BIAS)), 11);
}

/** The logarithm is over −127. */
export function exp2(logarithm: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(powerOf(min4(logarithm, splat(29 * OCTAVE))));
}

/** The same in fewer steps, for a logarithm from −100 to 23. */
export function smallExp2(logarithm: v128): v128 {
  return nearestWhole(f32x4.floor(powerOf(logarithm)));
}

export function hypot(a: v128, b: v128): v128 {
  const long = max4(i32x4.abs(a), i32x4.abs(b));
  const short = min4(i32x4.abs(a), i32x4.abs(b));
  return max4(long, add(sub(long, i32x4.shr_s(long, 3)), add(i32x4.shr_s(short, 1), i32x4.shr_s(short, 5))));
}
