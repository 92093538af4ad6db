import { type ChunkMesh, meshChunk } from './greedy';
import { PADDED } from './neighbourhood';

// Scratch: a neighbourhood, parted in two.
const solid = new Uint8Array(PADDED ** 3);
const glass = new Uint8Array(PADDED ** 3);

/**
 * A chunk as an opaque mesh and a see-through one. Solid faces show through glass, which casts no ambient
 * occlusion and has faces only toward air. `isGlass` has a flag for each of the 256 voxel values.
 */
export function meshLayers(
  neighbourhood: Uint8Array,
  isGlass: Uint8Array,
): { solid: ChunkMesh; glass: ChunkMesh } {
  if (!hasGlass(neighbourhood, isGlass)) return { solid: meshChunk(neighbourhood), glass: emptyMesh() };
  for (let at = 0; at < neighbourhood.length; at++) {
    const voxel = neighbourhood[at];
    glass[at] = isGlass[voxel] === 0 ? 0 : voxel;
    solid[at] = voxel - glass[at];
  }
  return { solid: meshChunk(solid), glass: meshChunk(neighbourhood, glass, solid) };
}

function hasGlass(neighbourhood: Uint8Array, isGlass: Uint8Array): boolean {
  for (let at = 0; at < neighbourhood.length; at++) if (isGlass[neighbourhood[at]] !== 0) return true;
  return false;
}

function emptyMesh(): ChunkMesh {
  return { positions: new Float32Array(), surfaces: new Uint8Array(), indices: new Uint32Array() };
}
