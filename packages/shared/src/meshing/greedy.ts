import { TILE } from '../world/grid';
import { PADDED } from './neighbourhood';

/** Four vertices for each quad, in the chunk's own coordinates. */
export interface ChunkMesh {
  positions: Float32Array<ArrayBuffer>;
  /** For each vertex: voxel value, face (twice the axis, plus 1 if it looks along it), light from 0 to 3, and 0. */
  surfaces: Uint8Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
}

/** On a planet only upright edges are straight, so a quad wider than a column would sag. */
export type Merging = 'all' | 'upright';

/** Of x, y and z in a neighbourhood. */
const STRIDES = [PADDED, 1, PADDED * PADDED];

// Scratch for one direction of faces. A bit in `rows` marks a face, and `keys` tells which faces may merge.
const rows = new Int32Array(TILE * TILE);
const keys = new Uint16Array(TILE * TILE * TILE);
const solids = new Int32Array(PADDED * PADDED);
const chosen = new Int32Array(PADDED * PADDED);

/** Merges the visible faces of a chunk into rectangles of one colour and one ambient occlusion. */
export function meshChunk(voxels: Uint8Array, merging: Merging = 'all'): ChunkMesh {
  return meshSome(voxels, voxels, voxels, merging);
}

/** Every voxel hides the faces beside it; only those in `drawn` have faces, and only those in `shading` darken corners. */
export function meshSome(
  voxels: Uint8Array,
  drawn: Uint8Array,
  shading: Uint8Array,
  merging: Merging = 'all',
): ChunkMesh {
  markColumns(voxels, solids);
  if (drawn !== voxels) markColumns(drawn, chosen);
  const quads: number[] = [];
  for (let face = 0; face < 6; face++) {
    findFaces(voxels, drawn === voxels ? solids : chosen, shading, face);
    mergeFaces(face, merging, quads);
  }
  return toMesh(quads);
}

function markColumns(voxels: Uint8Array, columns: Int32Array): void {
  for (let column = 0; column < columns.length; column++) {
    let bits = 0;
    for (let y = 0, at = column * PADDED + 1; y < TILE; y++) bits |= ((0 - voxels[at + y]) >>> 31) << y;
    columns[column] = bits;
  }
}

/** Finds the faces of a whole column at once, from its bits and its neighbour's. */
function findFaces(voxels: Uint8Array, drawn: Int32Array, shading: Uint8Array, face: number): void {
  const axis = face >> 1;
  const outward = face & 1 ? STRIDES[axis] : -STRIDES[axis];
  const strideU = STRIDES[(axis + 1) % 3];
  const strideV = STRIDES[(axis + 2) % 3];
  for (let z = 0; z < TILE; z++) {
    for (let x = 0; x < TILE; x++) {
      const column = (z + 1) * PADDED + x + 1;
      const bottom = column * PADDED + 1;
      const own = solids[column];
      let covered: number;
      if (axis !== 1) covered = solids[column + outward / PADDED];
      else if (outward > 0) covered = (own >>> 1) | (voxels[bottom + TILE] === 0 ? 0 : 1 << 31);
      else covered = (own << 1) | (voxels[bottom - 1] === 0 ? 0 : 1);

      for (let visible = drawn[column] & ~covered; visible !== 0; visible &= visible - 1) {
        const y = lowestBit(visible);
        const row = axis === 0 ? x * TILE + z : axis === 1 ? y * TILE + x : z * TILE + y;
        const u = axis === 0 ? y : axis === 1 ? z : x;
        rows[row] |= 1 << u;
        keys[row * TILE + u] =
          voxels[bottom + y] | (lightOfCorners(shading, bottom + y + outward, strideU, strideV) << 8);
      }
    }
  }
}

/** Two bits for each corner of the face that the air cell `at` lies on, counter-clockwise from (−u, −v). */
function lightOfCorners(voxels: Uint8Array, at: number, u: number, v: number): number {
  return (
    lightOfCorner(voxels, at, -u, -v) |
    (lightOfCorner(voxels, at, u, -v) << 2) |
    (lightOfCorner(voxels, at, u, v) << 4) |
    (lightOfCorner(voxels, at, -u, v) << 6)
  );
}

function lightOfCorner(voxels: Uint8Array, at: number, u: number, v: number): number {
  const sides = (voxels[at + u] === 0 ? 0 : 1) + (voxels[at + v] === 0 ? 0 : 1);
  return sides === 2 ? 0 : 3 - sides - (voxels[at + u + v] === 0 ? 0 : 1);
}

/** Empties `rows` into quads of six numbers: face, row, u, width, height and key. */
function mergeFaces(face: number, merging: Merging, quads: number[]): void {
  // Height is along u on the faces across x, and along v on those across z.
  const [widens, lengthens] = [0, 2].map((axis) => merging === 'all' || face >> 1 === axis);
  for (let row = 0; row < rows.length; row++) {
    while (rows[row] !== 0) {
      const u = lowestBit(rows[row]);
      const key = keys[row * TILE + u];
      let width = 1;
      while (widens && u + width < TILE && matches(row, u + width, 1, key)) width++;
      let height = 1;
      while (lengthens && (row + height) % TILE !== 0 && matches(row + height, u, width, key)) height++;
      const run = (-1 >>> (TILE - width)) << u;
      for (let covered = row; covered < row + height; covered++) rows[covered] &= ~run;
      quads.push(face, row, u, width, height, key);
    }
  }
}

function matches(row: number, from: number, width: number, key: number): boolean {
  for (let u = from; u < from + width; u++) {
    if (((rows[row] >> u) & 1) === 0 || keys[row * TILE + u] !== key) return false;
  }
  return true;
}

function toMesh(quads: number[]): ChunkMesh {
  const count = quads.length / 6;
  const mesh = {
    positions: new Float32Array(count * 12),
    surfaces: new Uint8Array(count * 16),
    indices: new Uint32Array(count * 6),
  };
  for (let quad = 0; quad < count; quad++) {
    const face = quads[quad * 6];
    const row = quads[quad * 6 + 1];
    const key = quads[quad * 6 + 5];
    const axis = face >> 1;
    const light = (corner: number): number => (key >> (8 + 2 * corner)) & 3;
    for (let corner = 0; corner < 4; corner++) {
      const vertex = quad * 4 + corner;
      mesh.positions[vertex * 3 + axis] = (row >> 5) + (face & 1);
      mesh.positions[vertex * 3 + ((axis + 1) % 3)] =
        quads[quad * 6 + 2] + (((corner + 1) >> 1) & 1) * quads[quad * 6 + 3];
      mesh.positions[vertex * 3 + ((axis + 2) % 3)] = (row & 31) + (corner >> 1) * quads[quad * 6 + 4];
      mesh.surfaces[vertex * 4] = key;
      mesh.surfaces[vertex * 4 + 1] = face;
      mesh.surfaces[vertex * 4 + 2] = light(corner);
    }
    // Split along the brighter diagonal, so that a dark corner does not streak across the quad.
    const first = light(0) + light(2) >= light(1) + light(3) ? 0 : 1;
    const turn = face & 1 ? 1 : 3;
    for (let i = 0; i < 6; i++) mesh.indices[quad * 6 + i] = quad * 4 + ((first + turn * TRIANGLES[i]) & 3);
  }
  return mesh;
}

const TRIANGLES = [0, 1, 2, 0, 2, 3];

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
