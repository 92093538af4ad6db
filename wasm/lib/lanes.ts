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

export function mul(a: v128, b: v128): v128 {
  return i32x4.mul(a, b);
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

/** Takes each lane from the first value where the mask is set, and else from the second. */
export function choose(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

/** V8 takes two instructions for `i32x4.neg`. */
export function negated(value: v128): v128 {
  return sub(splat(0), value);
}

export function negatedWhere(mask: v128, value: v128): v128 {
  return sub(v128.xor(value, mask), mask);
}

/** A magnitude with the sign of another number. */
export function signedAs(magnitude: v128, other: v128): v128 {
  return negatedWhere(i32x4.shr_s(other, 31), magnitude);
}

/** value / 2^bits, toward zero. */
export function shiftTowardZero(value: v128, bits: i32): v128 {
  const signs = bits === 1 ? value : i32x4.shr_s(value, 31);
  return i32x4.shr_s(add(value, i32x4.shr_u(signs, 32 - bits)), bits);
}

export function sumOf(value: v128): i32 {
  const pairs = add(value, i32x4.shuffle(value, value, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}
