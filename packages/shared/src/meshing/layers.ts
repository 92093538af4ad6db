import { type ChunkMesh, type Merging, meshSome } from './greedy';
import { PADDED } from './neighbourhood';

// Scratch: a neighbourhood, parted in two.
const solid = new Uint8Array(PADDED * PADDED * PADDED);
const glass = new Uint8Array(PADDED * PADDED * PADDED);

/**
 * A chunk as an opaque mesh and a see-through one. Solid faces show through glass, which casts no ambient
 * occlusion and has faces only toward air. `isGlass` has a flag for each of the 256 voxel values.
 * `shading`, if given, stands in for the solid voxels as what darkens corners.
 */
export function meshLayers(
  neighbourhood: Uint8Array,
  isGlass: Uint8Array,
  shading?: Uint8Array,
  merging: Merging = 'all',
): { solid: ChunkMesh; glass: ChunkMesh } {
  if (!hasGlass(neighbourhood, isGlass))
    return {
      solid: meshSome(neighbourhood, neighbourhood, shading ?? neighbourhood, merging),
      glass: emptyMesh(),
    };
  for (let at = 0; at < neighbourhood.length; at++) {
    const voxel = neighbourhood[at];
    glass[at] = isGlass[voxel] === 0 ? 0 : voxel;
    solid[at] = voxel - glass[at];
  }
  return {
    solid: meshSome(solid, solid, shading ?? solid, merging),
    glass: meshSome(neighbourhood, glass, shading ?? solid, merging),
  };
}

function hasGlass(neighbourhood: Uint8Array, isGlass: Uint8Array): boolean {
  for (let at = 0; at < neighbourhood.length; at++) if (isGlass[neighbourhood[at]] !== 0) return true;
  return false;
}

function emptyMesh(): ChunkMesh {
  return { positions: new Float32Array(), surfaces: new Uint8Array(), indices: new Uint32Array() };
}
