// Arithmetic on four 32-bit words at a time, with the operations that WebAssembly lacks.

export const WORD = 4;
export const LANES = 4;

export function splat(value: i32): v128 {
  return i32x4.splat(value);
}

export function add(a: v128, b: v128): v128 {
  return i32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return i32x4.sub(a, b);
}

export function min4(a: v128, b: v128): v128 {
  return i32x4.min_s(a, b);
}

export function max4(a: v128, b: v128): v128 {
  return i32x4.max_s(a, b);
}

export function clamp(value: v128, low: v128, high: v128): v128 {
  return min4(max4(value, low), high);
}

/** A magnitude with the sign of another number. */
export function signedAs(magnitude: v128, other: v128): v128 {
  const negative = i32x4.shr_s(other, 31);
  return sub(v128.xor(magnitude, negative), negative);
}

/** value / 2^bits, toward zero. */
export function shiftTowardZero(value: v128, bits: i32): v128 {
  return i32x4.shr_s(add(value, i32x4.shr_u(i32x4.shr_s(value, 31), 32 - bits)), bits);
}

/**
 * Rounds floats from 0 to 2²³ down to integers.
 * Added to 2²³, a whole number is its own mantissa, which is quicker than converting.
 */
function wholePart(value: v128): v128 {
  const big = f32x4.splat(0x80_0000);
  return sub(f32x4.add(f32x4.floor(value), big), big);
}

/** The quotient is exact for a dividend up to 2²⁴ and a divisor over 2: rounding never lifts it to a whole number. */
export function divide(dividend: v128, divisor: v128): v128 {
  return wholePart(f32x4.div(f32x4.convert_i32x4_s(dividend), f32x4.convert_i32x4_s(divisor)));
}

/** The square root, rounded down. It is exact up to 2²⁴, for the same reason as `divide`. */
export function isqrt(value: v128): v128 {
  return wholePart(f32x4.sqrt(f32x4.convert_i32x4_s(value)));
}

export function sumOf(value: v128): i32 {
  const pairs = add(value, i32x4.shuffle(value, value, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}
