// Reads and writes the texels of four columns as a vector for each of their parts, x, y, z and w.
import { choose, LANES } from '../lib/lanes';
import { getFour, setFour } from '../lib/memory';
import { COLUMN_FLAGS } from './tile';

/** Takes one lane from each of four vectors, and so a row of their transpose. */
function laneOf(a: v128, b: v128, c: v128, d: v128, lane: i32): v128 {
  const ab = lane < 2 ? f32x4.shuffle(a, b, 0, 4, 1, 5) : f32x4.shuffle(a, b, 2, 6, 3, 7);
  const cd = lane < 2 ? f32x4.shuffle(c, d, 0, 4, 1, 5) : f32x4.shuffle(c, d, 2, 6, 3, 7);
  return lane & 1 ? f32x4.shuffle(ab, cd, 2, 3, 6, 7) : f32x4.shuffle(ab, cd, 0, 1, 4, 5);
}

export function partOf(texels: usize, column: i32, part: i32): v128 {
  const at = column * LANES;
  return laneOf(
    getFour(texels, at),
    getFour(texels, at + LANES),
    getFour(texels, at + 2 * LANES),
    getFour(texels, at + 3 * LANES),
    part,
  );
}

/** Writes the texels, but for those of the columns in the mask `skipped`. */
export function setTexels(
  texels: usize,
  column: i32,
  skipped: v128,
  x: v128,
  y: v128,
  z: v128,
  w: v128,
): void {
  const xs = choose(skipped, partOf(texels, column, 0), x);
  const ys = choose(skipped, partOf(texels, column, 1), y);
  const zs = choose(skipped, partOf(texels, column, 2), z);
  const ws = choose(skipped, partOf(texels, column, 3), w);
  const at = column * LANES;
  setFour(texels, at, laneOf(xs, ys, zs, ws, 0));
  setFour(texels, at + LANES, laneOf(xs, ys, zs, ws, 1));
  setFour(texels, at + 2 * LANES, laneOf(xs, ys, zs, ws, 2));
  setFour(texels, at + 3 * LANES, laneOf(xs, ys, zs, ws, 3));
}

/** The flags that the columns in a mask give their tile. */
export function flagsOf(column: i32, mask: v128): v128 {
  return v128.and(getFour(COLUMN_FLAGS, column), mask);
}

/** The bits that are set in any lane. */
export function unionOf(flags: v128): i32 {
  const pairs = v128.or(flags, i32x4.shuffle(flags, flags, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) | i32x4.extract_lane(pairs, 1);
}
