/**
 * Arithmetic that gives the same bits on every CPU and GPU. Doubles hold the long products here, and the twins
 * take them in parts. Twins: `shaders/water/fixed-point.wgsl`, `wasm/fixed-point.ts`.
 */

/** A fraction is a whole number of 1/2¹⁹. */
export const WHOLE = 1 << 19;
/** A logarithm is a whole number of 1/4096. */
export const OCTAVE = 4096;
/** The largest number that `log2` tells apart. A float holds every whole number up to it. */
export const MAX_LOGGED = 1 << 24;
/** `exp2` gives at most 2 to this power. */
export const MAX_EXPONENT = 29;

/** a × b / c, rounded down. None is negative, c is under 2³⁰, and the result is at most WHOLE. */
export function mulDiv(a: number, b: number, c: number): number {
  return ((a * b) / c) | 0;
}

/** A speed × a factor / 4096, rounded down. The result fits an unsigned word. */
export function longProduct(speed: number, factor: number): number {
  return ((speed * factor) / 4096) >>> 0;
}

/** A fraction of a speed, rounded down. */
export function fractionOf(speed: number, fraction: number): number {
  return longProduct(speed, fraction) >>> 7;
}

/** How far log₂(1 + x) stands over x, for the x in the low bits of a logarithm. It is a parabola. */
function bow(logarithm: number): number {
  const x = logarithm & (OCTAVE - 1);
  return (x * (OCTAVE - x) * 11) >> 17;
}

/** The logarithm of a number from 1 up. It is right to 0.6% of the number. */
export function log2(value: number): number {
  const bounded = Math.min(value, MAX_LOGGED);
  const zeros = Math.clz32(bounded);
  const straight = (30 - zeros) * OCTAVE + ((bounded << zeros) >>> 19);
  return straight + bow(straight);
}

/** The inverse of `log2`, rounded down. */
export function exp2(logarithm: number): number {
  if (logarithm < 0) return 0;
  const bounded = Math.min(logarithm, MAX_EXPONENT * OCTAVE);
  const mantissa = OCTAVE + (bounded & (OCTAVE - 1)) - bow(bounded);
  return (mantissa << 18) >>> (30 - (bounded >> 12));
}

/** √(a² + b²) to within 3%, and to 0.6% along an axis or a diagonal. */
export function hypot(a: number, b: number): number {
  const long = Math.max(Math.abs(a), Math.abs(b));
  const short = Math.min(Math.abs(a), Math.abs(b));
  return Math.max(long, long - (long >> 3) + (short >> 1) + (short >> 5));
}
