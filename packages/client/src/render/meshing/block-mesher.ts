import type { BedPatch } from '@spillway/shared/meshing/bed-patch';
import { packBedQuads } from '@spillway/shared/meshing/bed-quads';
import { BedSurface } from '@spillway/shared/meshing/bed-surface';
import { coarsen } from '@spillway/shared/meshing/coarsen';
import type { MeshStyle } from '@spillway/shared/meshing/greedy';
import { LAYERS, meshLayers } from '@spillway/shared/meshing/layers';
import { packPoint, unpackPoint } from '@spillway/shared/meshing/quads';
import { TILE } from '@spillway/shared/world/grid';
import { BED_FORMAT, type Revision, VertexLayout, voxelFormat } from './vertex-layout';

/** New voxels for some chunks of a block. */
export interface MeshRequest {
  block: number;
  /** The number of columns along the side of a cell. */
  scale: number;
  /** Whether `chunks` is the whole block, so that nothing is kept from before. A new scale always needs this. */
  isWhole: boolean;
  /** Each chunk's origin in the block, as a packed point, and its voxels, or null if it has no faces. */
  chunks: [origin: number, neighbourhood: Uint8Array<ArrayBuffer> | null][];
  /** The origin and the fine bed of each of those chunks' tiles that has a bed, or has just lost it. */
  beds?: [origin: number, BedPatch | null][];
}

/** A block has a mesh for its solid voxels, one for its glass, and one for its fine bed. */
export const BLOCK_LAYERS = [...LAYERS, 'bed'] as const;
export type BlockLayer = (typeof BLOCK_LAYERS)[number];

export interface BlockRevision extends Record<BlockLayer, Revision> {
  /** The block has no faces outside these heights. */
  heights: [low: number, high: number];
}

interface MeshedBlock extends Record<BlockLayer, VertexLayout> {
  /** The height of the highest bed that has been meshed, or 0. */
  bedTop: number;
}

const NO_FACES = { solid: new Int32Array(), glass: new Int32Array() };

/** Meshes chunks, and returns the changes to the vertices of their block. */
export class BlockMesher {
  private readonly blocks: MeshedBlock[] = [];

  /** `isGlass` has a flag for each voxel value. */
  mesh(
    { block, scale, isWhole, chunks, beds = [] }: MeshRequest,
    isGlass: Uint8Array,
    merging: MeshStyle['merging'],
  ): BlockRevision {
    if (isWhole) {
      const [solid, glass] = LAYERS.map(() => new VertexLayout(voxelFormat(scale)));
      this.blocks[block] = { solid, glass, bed: new VertexLayout(BED_FORMAT), bedTop: 0 };
    }
    const layouts = this.blocks[block];
    const surfaces = new Map(beds.map(([origin, patch]) => [origin, patch && new BedSurface(patch, scale)]));
    const style = { merging, side: TILE / scale };
    const meshed = chunks.map(([origin, voxels]) => {
      if (!voxels) return { origin, ...NO_FACES };
      const [x, y, z] = unpackPoint(origin);
      const trimmed = surfaces.get(packPoint([x, 0, z]))?.trim(voxels, y, style) ?? style;
      return { origin, ...meshLayers(scale > 1 ? coarsen(voxels, scale) : voxels, isGlass, trimmed) };
    });
    const solid = layouts.solid.revise(meshed.map(({ origin, solid }) => [origin, solid]));
    const glass = layouts.glass.revise(meshed.map(({ origin, glass }) => [origin, glass]));
    const bed = layouts.bed.revise(
      [...surfaces].map(([origin, surface]) => [origin, packBedQuads(surface?.mesh() ?? [])]),
    );
    for (const [, patch] of beds) if (patch) layouts.bedTop = Math.max(layouts.bedTop, ...patch.heights);
    const floors = BLOCK_LAYERS.flatMap((layer) => [...layouts[layer].quads.keys()]).map(
      (origin) => unpackPoint(origin)[1],
    );
    return {
      solid,
      glass,
      bed,
      heights: [Math.min(...floors), Math.max(Math.max(...floors) + TILE, layouts.bedTop)],
    };
  }
}
