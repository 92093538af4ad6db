import { coarsen } from '@spillway/shared/meshing/coarsen';
import type { MeshStyle } from '@spillway/shared/meshing/greedy';
import { type Layers, meshLayers } from '@spillway/shared/meshing/layers';
import { unpackPoint } from '@spillway/shared/meshing/quads';
import { TILE } from '@spillway/shared/world/grid';
import { type Revision, VertexLayout } from './vertex-layout';

/** New voxels for some chunks of a block. */
export interface MeshRequest {
  block: number;
  /** The columns along the side of a cell. */
  scale: number;
  /** These are all of its chunks, and nothing is kept from before. So it is with each new scale. */
  isWhole: boolean;
  /** Each by its packed point in the block. Null is for one that has no faces. */
  chunks: [origin: number, neighbourhood: Uint8Array<ArrayBuffer> | null][];
}

export interface BlockRevision extends Layers<Revision> {
  /** It has no faces outside these. */
  heights: [low: number, high: number];
}

const NO_FACES = { solid: new Int32Array(), glass: new Int32Array() };

/** Meshes chunks, and says what that changes in the vertices of their block. */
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
