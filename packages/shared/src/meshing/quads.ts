/** The mesher's output, and the vertices that it is drawn with. */
import type { Vec3 } from '../vector';

/**
 * Two words for each rectangle. The first is its lowest corner as a packed point, with its face in the top byte: twice
 * the axis, plus 1 if the normal is positive. The second has a byte each for its voxel value, the light of its corners,
 * and its extents along u and v, which are the next two axes after its own.
 */
export type Quads = Int32Array<ArrayBuffer>;

/** One step along x, y and z in a packed point. x and z have a byte each, and y has the rest. */
export const STEPS = [1, 1 << 16, 1 << 8];

/** Four vertices for each quad, counter-clockwise from outside, which `QUAD_TRIANGLES` joins. Each is two words. */
export interface Vertices {
  /** The position of each vertex, as a packed point. */
  points: Int32Array<ArrayBuffer>;
  /**
   * Four bytes for each vertex: voxel value, face, light from 0 to 3, and corner, counted counter-clockwise from (−u,
   * −v).
   */
  surfaces: Int32Array<ArrayBuffer>;
}

export const QUAD_TRIANGLES = [0, 1, 2, 0, 2, 3];

export function packPoint([x, y, z]: Vec3): number {
  return x * STEPS[0] + y * STEPS[1] + z * STEPS[2];
}

export function unpackPoint(point: number): Vec3 {
  return [point & 255, point >> 16, (point >> 8) & 255];
}

/**
 * Returns the vertices of some chunks' quads. Each chunk's origin is a packed point, and its cells are `scale` columns
 * wide. Any further `capacity`, in quads, is left at 0.
 */
export function verticesOf(
  parts: readonly (readonly [origin: number, Quads])[],
  scale = 1,
  capacity = parts.reduce((sum, [, quads]) => sum + quads.length / 2, 0),
): Vertices {
  const count = 4 * capacity;
  const words = new Int32Array(2 * count);
  const vertices = { points: words.subarray(0, count), surfaces: words.subarray(count) };
  let first = 0;
  for (const [origin, quads] of parts) {
    writeVertices(quads, origin, scale, vertices, first);
    first += 2 * quads.length;
  }
  return vertices;
}

// Scratch arrays for the steps along u and v of each face, at the current scale.
const [stepsU, stepsV] = [new Int32Array(6), new Int32Array(6)];

function writeVertices(quads: Quads, origin: number, scale: number, into: Vertices, first: number): void {
  const { points, surfaces } = into;
  const stepAlong = (axis: number): number => STEPS[axis] * (axis === 1 ? 1 : scale);
  for (let face = 0; face < 6; face++) {
    stepsU[face] = stepAlong(((face >> 1) + 1) % 3);
    stepsV[face] = stepAlong(((face >> 1) + 2) % 3);
  }
  for (let at = 0, vertex = first; at < quads.length; at += 2) {
    const geometry = quads[at];
    const attributes = quads[at + 1];
    const face = geometry >> 24;
    const low = origin + (geometry & 0xff0000) + Math.imul(geometry & 0xffff, scale);
    const alongU = Math.imul((attributes >> 16) & 255, stepsU[face]);
    const alongV = Math.imul(attributes >> 24, stepsV[face]);
    const surface = (attributes & 255) | (face << 8);
    const order = (((attributes >> 7) & 510) | (face & 1)) << 2;
    for (let i = 0; i < 4; i++, vertex++) {
      const corner = CORNERS[order + i];
      points[vertex] = low + (alongU & -(((corner + 256) >> 9) & 1)) + (alongV & -(corner >> 9));
      surfaces[vertex] = surface | (corner << 16);
    }
  }
}

/**
 * The four vertices for each byte of light and each sign of the normal. A vertex is a byte of light and a byte for its
 * corner.
 */
const CORNERS = Uint16Array.from({ length: 256 * 2 * 4 }, (_, i) => {
  const light = (corner: number): number => (i >> (3 + 2 * corner)) & 3;
  // Split along the brighter diagonal, so that a dark corner does not streak across the quad.
  const first = light(0) + light(2) >= light(1) + light(3) ? 0 : 1;
  const corner = (first + (i & 4 ? 1 : 3) * (i & 3)) & 3;
  return light(corner) | (corner << 8);
});

export interface Quad {
  voxel: number;
  face: number;
  vertices: { at: Vec3; light: number }[];
}

/** Unpacks vertices into objects, for callers that do not need speed. */
export function listQuads({ points, surfaces }: Vertices): Quad[] {
  return Array.from({ length: points.length / 4 }, (_, quad) => ({
    voxel: surfaces[4 * quad] & 255,
    face: (surfaces[4 * quad] >> 8) & 255,
    vertices: [0, 1, 2, 3].map((i) => ({
      at: unpackPoint(points[4 * quad + i]),
      light: (surfaces[4 * quad + i] >> 16) & 255,
    })),
  }));
}
