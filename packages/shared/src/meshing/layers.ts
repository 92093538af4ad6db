import { type MeshStyle, meshSubset } from './greedy';
import { PADDED } from './neighbourhood';
import type { Quads } from './quads';

export const LAYERS = ['solid', 'glass'] as const;
export type Layers<Each> = Record<(typeof LAYERS)[number], Each>;

// Scratch arrays for the solid and the glass voxels of a neighbourhood.
const solid = new Uint8Array(PADDED * PADDED * PADDED);
const glass = new Uint8Array(PADDED * PADDED * PADDED);

/**
 * Meshes a chunk as an opaque layer and a transparent one. Solid faces show through glass, which casts no ambient
 * occlusion and has faces only toward air. `isGlass` has a flag for each of the 256 voxel values. `shading`, if given,
 * darkens corners in place of the solid voxels.
 */
export function meshLayers(
  neighbourhood: Uint8Array,
  isGlass: Uint8Array,
  style: MeshStyle,
  shading?: Uint8Array,
): Layers<Quads> {
  if (!hasGlass(neighbourhood, isGlass))
    return {
      solid: meshSubset(neighbourhood, neighbourhood, shading ?? neighbourhood, style),
      glass: new Int32Array(),
    };
  for (let at = 0; at < neighbourhood.length; at++) {
    const voxel = neighbourhood[at];
    glass[at] = isGlass[voxel] === 0 ? 0 : voxel;
    solid[at] = voxel - glass[at];
  }
  return {
    solid: meshSubset(solid, solid, shading ?? solid, style),
    glass: meshSubset(neighbourhood, glass, shading ?? solid, style),
  };
}

function hasGlass(neighbourhood: Uint8Array, isGlass: Uint8Array): boolean {
  if (!isGlass.includes(1)) return false;
  for (let at = 0; at < neighbourhood.length; at++) if (isGlass[neighbourhood[at]] !== 0) return true;
  return false;
}
