import { coarsen } from '@spillway/shared/meshing/coarsen';
import type { Style } from '@spillway/shared/meshing/greedy';
import { type Layers, meshLayers } from '@spillway/shared/meshing/layers';
import { type Quads, unpackPoint, type Vertices, verticesOf } from '@spillway/shared/meshing/quads';
import { TILE } from '@spillway/shared/world/grid';

/** New voxels for some chunks of a block. With a new scale come all of them. */
export interface Order {
  block: number;
  /** The columns along the side of a cell. */
  scale: number;
  /** Each by its packed point in the block. Null is for one that has no faces. */
  chunks: [origin: number, neighbourhood: Uint8Array<ArrayBuffer> | null][];
}

export interface BlockMesh extends Layers<Vertices> {
  /** It has no faces outside these. */
  heights: [low: number, high: number];
}

/** Keeps each chunk's quads, a quarter of the size of their vertices, so that an edit meshes only what it touched. */
export class BlockMesher {
  private readonly blocks = new Map<number, Map<number, Layers<Quads>>>();

  /** `isGlass` has a flag for each voxel value. */
  mesh({ block, scale, chunks }: Order, isGlass: Uint8Array, merging: Style['merging']): BlockMesh {
    const kept = this.blocks.get(block) ?? new Map<number, Layers<Quads>>();
    this.blocks.set(block, kept);
    const style = { merging, side: TILE / scale };
    for (const [origin, voxels] of chunks) {
      const layers = voxels && meshLayers(scale > 1 ? coarsen(voxels, scale) : voxels, isGlass, style);
      if (layers && layers.solid.length + layers.glass.length > 0) kept.set(origin, layers);
      else kept.delete(origin);
    }
    // The highest come first, as they hide the rest.
    const parts = [...kept].sort(([a], [b]) => b - a);
    const heights = parts.map(([origin]) => unpackPoint(origin)[1]);
    return {
      solid: verticesOf(
        parts.map(([origin, { solid }]) => [origin, solid]),
        scale,
      ),
      glass: verticesOf(
        parts.map(([origin, { glass }]) => [origin, glass]),
        scale,
      ),
      heights: [heights.at(-1) ?? 0, (heights.at(0) ?? 0) + TILE],
    };
  }
}
