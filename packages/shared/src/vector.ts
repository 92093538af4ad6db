/** A point or a direction as [x, y, z], with y up. */
export type Vec3 = readonly [number, number, number];

/** x, y or z, as an index into a `Vec3`. */
export type Axis = 0 | 1 | 2;

/** The lowest and the highest cell of a box, both included. */
export type Box = readonly [Vec3, Vec3];

/** How many cells a box has along each axis. */
export function sizeOfBox([low, high]: Box): Vec3 {
  return [high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function scale(v: Vec3, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

export function normalize(v: Vec3): Vec3 {
  return scale(v, 1 / Math.sqrt(dot(v, v)));
}

export function distance(a: Vec3, b: Vec3): number {
  const [x, y, z] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
  return Math.sqrt(x * x + y * y + z * z);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
