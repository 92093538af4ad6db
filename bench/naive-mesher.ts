/** The mesher's peer: a quad for each visible face, with the same ambient occlusion and the same output. */
import { TILE } from '@spillway/shared/world/grid';
import type { ChunkMesh } from '@spillway/shared/meshing/greedy';
import { PADDED } from '@spillway/shared/meshing/neighbourhood';

const STRIDES = [PADDED, 1, PADDED * PADDED];
const TRIANGLES = [0, 1, 2, 0, 2, 3];
/** A checkerboard has the most: half of the voxels show six faces each. */
const MOST_QUADS = 3 * TILE ** 3;

const positions = new Float32Array(MOST_QUADS * 12);
const surfaces = new Uint8Array(MOST_QUADS * 16);
const indices = new Uint32Array(MOST_QUADS * 6);
const cell = new Int32Array(3);

export function meshFaceByFace(voxels: Uint8Array): ChunkMesh {
  let quads = 0;
  for (let z = 0; z < TILE; z++) {
    for (let x = 0; x < TILE; x++) {
      for (let y = 0, at = ((z + 1) * PADDED + x + 1) * PADDED + 1; y < TILE; y++, at++) {
        if (voxels[at] === 0) continue;
        for (let face = 0; face < 6; face++) {
          const air = at + (face & 1 ? STRIDES[face >> 1] : -STRIDES[face >> 1]);
          if (voxels[air] !== 0) continue;
          cell[0] = x;
          cell[1] = y;
          cell[2] = z;
          addQuad(quads++, voxels, voxels[at], air, face);
        }
      }
    }
  }
  return {
    positions: positions.slice(0, quads * 12),
    surfaces: surfaces.slice(0, quads * 16),
    indices: indices.slice(0, quads * 6),
  };
}

function addQuad(quad: number, voxels: Uint8Array, voxel: number, air: number, face: number): void {
  const axis = face >> 1;
  const axisU = (axis + 1) % 3;
  const axisV = (axis + 2) % 3;
  for (let corner = 0; corner < 4; corner++) {
    const vertex = quad * 4 + corner;
    const u = ((corner + 1) >> 1) & 1;
    const v = corner >> 1;
    const stepU = (2 * u - 1) * STRIDES[axisU];
    const stepV = (2 * v - 1) * STRIDES[axisV];
    const sides = Number(voxels[air + stepU] !== 0) + Number(voxels[air + stepV] !== 0);
    positions[vertex * 3 + axis] = cell[axis] + (face & 1);
    positions[vertex * 3 + axisU] = cell[axisU] + u;
    positions[vertex * 3 + axisV] = cell[axisV] + v;
    surfaces[vertex * 4] = voxel;
    surfaces[vertex * 4 + 1] = face;
    surfaces[vertex * 4 + 2] = sides === 2 ? 0 : 3 - sides - Number(voxels[air + stepU + stepV] !== 0);
  }
  for (let i = 0; i < 6; i++) indices[quad * 6 + i] = quad * 4 + (((face & 1 ? 1 : 3) * TRIANGLES[i]) & 3);
}
