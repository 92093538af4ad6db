import { coarsen } from '@spillway/shared/meshing/coarsen';
import type { MeshStyle } from '@spillway/shared/meshing/greedy';
import { type Layers, meshLayers } from '@spillway/shared/meshing/layers';
import { unpackPoint } from '@spillway/shared/meshing/quads';
import { TILE } from '@spillway/shared/world/grid';
import { type Revision, VertexLayout } from './vertex-layout';

/** New voxels for some chunks of a block. */
export interface MeshRequest {
  block: number;
  /** The number of columns along the side of a cell. */
  scale: number;
  /** Whether `chunks` is the whole block, so that nothing is kept from before. A new scale always needs this. */
  isWhole: boolean;
  /** Each chunk's origin in the block, as a packed point, and its voxels, or null if it has no faces. */
  chunks: [origin: number, neighbourhood: Uint8Array<ArrayBuffer> | null][];
}

export interface BlockRevision extends Layers<Revision> {
  /** The block has no faces outside these heights. */
  heights: [low: number, high: number];
}

const NO_FACES = { solid: new Int32Array(), glass: new Int32Array() };

/** Meshes chunks, and returns the changes to the vertices of their block. */
export class BlockMesher {
  private readonly blocks: Layers<VertexLayout>[] = [];

  /** `isGlass` has a flag for each voxel value. */
  mesh(
    { block, scale, isWhole, chunks }: MeshRequest,
    isGlass: Uint8Array,
    merging: MeshStyle['merging'],
  ): BlockRevision {
    if (isWhole) this.blocks[block] = { solid: new VertexLayout(scale), glass: new VertexLayout(scale) };
    const style = { merging, side: TILE / scale };
    const meshed = chunks.map(([origin, voxels]) => ({
      origin,
      ...(voxels ? meshLayers(scale > 1 ? coarsen(voxels, scale) : voxels, isGlass, style) : NO_FACES),
    }));
    const layouts = this.blocks[block];
    const solid = layouts.solid.revise(meshed.map(({ origin, solid }) => [origin, solid]));
    const glass = layouts.glass.revise(meshed.map(({ origin, glass }) => [origin, glass]));
    const floors = [...layouts.solid.quads.keys(), ...layouts.glass.quads.keys()].map(
      (origin) => unpackPoint(origin)[1],
    );
    return { solid, glass, heights: [Math.min(...floors), Math.max(...floors) + TILE] };
  }
}
