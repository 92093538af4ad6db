// Arithmetic on four floats at a time.
import { ONE } from '../../packages/shared/src/water/units';

export function all(value: f64): v128 {
  return f32x4.splat(<f32>value);
}

export function plus(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function minus(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function times(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function over(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

/** `pmin` and `pmax` are one instruction each, where `min` and `max` take several to deal with NaN. */
export function lesser(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function greater(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function positivePart(value: v128): v128 {
  return greater(all(0), value);
}

/** Rises from 0 at `start` to 1 at `full`. */
export function ramp(start: f64, full: f64, value: v128): v128 {
  return lesser(all(1), positivePart(times(minus(value, all(start)), all(1 / (full - start)))));
}

/** Converts integers in 1/65536 voxel. */
export function toVoxels(lengths: v128): v128 {
  return times(f32x4.convert_i32x4_s(lengths), all(1 / <f64>ONE));
}

export function totalOf(value: v128): f32 {
  const pairs = plus(value, f32x4.shuffle(value, value, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}
