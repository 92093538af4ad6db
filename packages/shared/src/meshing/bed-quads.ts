/** The quads of a fine bed, and the vertices that they are drawn with. */
import { FLOOR_STEPS } from '../water/units';
import type { Vertices } from './quads';

/**
 * Four vertices for each quad, counter-clockwise from outside. A vertex is two words, from the lowest byte up:
 *
 *     point     whole x, whole z, and two bytes of y in 1/128 voxel
 *     surface   the voxel value; flags; and the normal's x and z, each as 128 + 127 × it
 *     flags     five more bits of y; a bit each for half a column along x and z; a bit for ambient occlusion
 */
export type BedQuads = Int32Array<ArrayBuffer>;

export const BED_QUAD_WORDS = 8;

export interface BedVertex {
  /** `x` and `z` are multiples of half a column. */
  x: number;
  y: number;
  z: number;
  voxel: number;
  /** A unit normal that does not point down is known from these two parts. */
  normalX: number;
  normalZ: number;
  isShaded: boolean;
}

export function packBedQuads(vertices: readonly BedVertex[]): BedQuads {
  const words = new Int32Array(2 * vertices.length);
  const byteOf = (part: number): number => 128 + Math.round(127 * part);
  vertices.forEach(({ x, y, z, voxel, normalX, normalZ, isShaded }, i) => {
    const steps = Math.round(y * FLOOR_STEPS);
    const flags = (steps & 31) | (((2 * x) & 1) << 5) | (((2 * z) & 1) << 6) | (Number(isShaded) << 7);
    words[2 * i] = x | (z << 8) | ((steps >> 5) << 16);
    words[2 * i + 1] = voxel | (flags << 8) | (byteOf(normalX) << 16) | (byteOf(normalZ) << 24);
  });
  return words;
}

/** Does for the quads of some tiles' beds what `verticesOf` does for those of chunks. An origin has a y of 0. */
export function bedVerticesOf(
  parts: readonly (readonly [origin: number, BedQuads])[],
  capacity: number,
): Vertices {
  const words = new Int32Array(BED_QUAD_WORDS * capacity);
  const [points, surfaces] = [words.subarray(0, 4 * capacity), words.subarray(4 * capacity)];
  let vertex = 0;
  for (const [origin, quads] of parts) {
    for (let at = 0; at < quads.length; at += 2, vertex++) {
      points[vertex] = origin + quads[at];
      surfaces[vertex] = quads[at + 1];
    }
  }
  return { points, surfaces };
}
