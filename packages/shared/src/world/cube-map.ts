/** An equal-area map between six squares and a sphere. A point of a face is (u, v), each from −1 to 1. */
import { angleOf, cosine, sine } from '../angles';
import { dot, scale, type Vec3 } from '../vector';
import type { Face, Join } from './faces';

/** A cube unfolded as a staircase: a face joins the ones before and after it straight, and those two away turned. */
export const CUBE: readonly Face[] = Array.from({ length: 6 }, (_, face): Face => {
  const to = (offset: number): Join => ({ face: (face + offset + 6) % 6, turned: Math.abs(offset) === 2 });
  return { joins: face % 2 === 0 ? [to(1), to(2), to(-2), to(-1)] : [to(2), to(1), to(-1), to(-2)] };
});

/** Where a face's x, y and z point at its middle. They are right-handed, as a flat world's are. */
export type Frame = readonly [u: Vec3, up: Vec3, v: Vec3];

/** Face 0 has the north pole, and face 3 the south. Each is the one before, rolled over their straight edge. */
export const FRAMES: readonly Frame[] = CUBE.slice(1).reduce<Frame[]>(
  (frames, _, face) => {
    const [u, up, v] = frames[face];
    return [...frames, face % 2 === 0 ? [scale(up, -1), u, v] : [u, v, scale(up, -1)]];
  },
  [
    [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
  ],
);

export function rayOnFace(face: number, u: number, v: number): Vec3 {
  const isSwapped = Math.abs(v) > Math.abs(u);
  const [long, short] = isSwapped ? [v, u] : [u, v];
  const t = long === 0 ? 0 : (Math.PI * short) / (12 * long);
  const c = Math.SQRT2 * cosine(t);
  const k = 3 - 2 * c;
  const drop = (long * long * k) / (2 - c);
  const spread = Math.sign(long) * Math.sqrt((drop * (2 - drop)) / k);
  const [a, b] = [spread * (c - 1), spread * Math.SQRT2 * sine(t)];
  const [x, z] = isSwapped ? [b, a] : [a, b];
  const [alongU, up, alongV] = FRAMES[face];
  const part = (axis: number): number => x * alongU[axis] + (1 - drop) * up[axis] + z * alongV[axis];
  return [part(0), part(1), part(2)];
}

/** The point of a face that a unit ray passes through: the inverse of `rayOnFace`. */
export function pointOnFace(ray: Vec3): [face: number, u: number, v: number] {
  const heights = FRAMES.map(([, up]) => dot(ray, up));
  const face = heights.indexOf(Math.max(...heights));
  const [x, height, z] = FRAMES[face].map((axis) => dot(ray, axis));
  const isSwapped = Math.abs(z) > Math.abs(x);
  const [a, b] = isSwapped ? [z, x] : [x, z];
  if (a === 0) return [face, 0, 0];
  const [along, q] = [Math.abs(a), Math.sqrt(2 * a * a + b * b)];
  const long = Math.sqrt((a * a + b * b) / ((1 + height) * (1 - along / q)));
  const short = ((long * 12) / Math.PI) * angleOf(b * (q - along), along * q + b * b);
  return isSwapped ? [face, short, Math.sign(a) * long] : [face, Math.sign(a) * long, short];
}
