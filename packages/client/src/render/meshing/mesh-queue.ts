import { gatherBed } from '@spillway/shared/meshing/bed-patch';
import {
  chunksAffectedBy,
  gatherNeighbourhood,
  originOf,
  PADDED,
} from '@spillway/shared/meshing/neighbourhood';
import { packPoint } from '@spillway/shared/meshing/quads';
import { add, type Box } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import { DIRECTIONS, NONE } from '@spillway/shared/world/grid';
import type { BlockRevision, MeshRequest } from './block-mesher';
import type { Block } from './blocks';

/**
 * A batch takes no further block once it has this many chunks to mesh. A brush's chunks fit in one and so appear
 * together. Gathering a batch takes a few milliseconds.
 */
const BATCH = 27;

/** The level of detail and the priority that the camera asks for a block. */
export interface DetailRequest {
  /** The number of columns along the side of a cell. */
  scale: number;
  /** The block with the lowest rank is meshed first. */
  rank: number;
}

export interface MeshEvents {
  show(block: Block, revision: BlockRevision): void;
  /** Reports a failed batch. Its blocks stay as they were until they next change, and are then meshed whole. */
  fail(error: unknown): void;
}

interface Entry extends DetailRequest {
  readonly block: number;
  readonly stale: Set<number>;
  /** The scale of the quads that the mesher holds, or 0 if that is not known. */
  meshedScale: number;
}

/** Keeps the meshes of a world's blocks up to date, each at the level of detail that is asked for. */
export class MeshQueue {
  private readonly entries: Entry[];
  private readonly byTile: Entry[] = [];
  private readonly due = new Set<Entry>();
  /** The tiles that were last meshed with a fine bed in them or in their border. */
  private readonly tilesWithBed = new Set<number>();
  private working = false;

  constructor(
    private readonly voxels: VoxelSource,
    private readonly blocks: readonly Block[],
    private readonly meshAll: (requests: MeshRequest[]) => Promise<BlockRevision[]>,
    private readonly events: MeshEvents,
  ) {
    this.entries = blocks.map((_, block) => ({ block, stale: new Set(), scale: 1, rank: 0, meshedScale: 0 }));
    for (const entry of this.entries) for (const tile of blocks[entry.block].tiles) this.byTile[tile] = entry;
  }

  get settled(): boolean {
    return !this.working;
  }

  invalidate(within: Box): void {
    const { grid } = this.voxels;
    // A fine bed's surface depends on one more column each way than the faces of voxels do.
    const more = this.tilesWithBed.size > 0 ? 1 : 0;
    const reach: Box = [add(within[0], [-more, 0, -more]), add(within[1], [more, 0, more])];
    for (const chunk of chunksAffectedBy(grid, reach)) {
      const entry = this.byTile[Math.floor(chunk / grid.layers)];
      entry.stale.add(chunk);
      this.schedule(entry);
    }
  }

  /** Asks `detailFor` about every block, passing the scale that it last chose, and queues those whose scale changes. */
  review(detailFor: (block: Block, scale: number) => DetailRequest): void {
    for (const entry of this.entries) {
      Object.assign(entry, detailFor(this.blocks[entry.block], entry.scale));
      if (entry.meshedScale !== 0 && entry.meshedScale !== entry.scale) this.schedule(entry);
    }
  }

  private schedule(entry: Entry): void {
    this.due.add(entry);
    if (!this.working) void this.work();
  }

  private async work(): Promise<void> {
    this.working = true;
    // Waiting for a microtask lets the rest of a frame's edits join the batch.
    await Promise.resolve();
    while (this.due.size > 0) {
      const batch: Entry[] = [];
      try {
        const revisions = await this.meshAll(this.takeRequests(batch));
        revisions.forEach((revision, i) => this.events.show(this.blocks[batch[i].block], revision));
      } catch (error) {
        for (const entry of batch) entry.meshedScale = 0;
        this.events.fail(error);
      }
    }
    this.working = false;
  }

  /**
   * Takes the next requests, and adds their entries to `batch`. Changes the size of a brush go before larger work,
   * however near that is.
   */
  private takeRequests(batch: Entry[]): MeshRequest[] {
    const isLarge = ({ meshedScale, scale, stale }: Entry): number =>
      Number(meshedScale !== scale || stale.size > BATCH);
    const requests: MeshRequest[] = [];
    let count = 0;
    for (const entry of [...this.due].sort((a, b) => isLarge(a) - isLarge(b) || a.rank - b.rank)) {
      if (count >= BATCH) break;
      this.due.delete(entry);
      batch.push(entry);
      const request = this.requestFor(entry);
      requests.push(request);
      count += request.chunks.filter(([, voxels]) => voxels).length;
    }
    return requests;
  }

  private requestFor(entry: Entry): MeshRequest {
    const { block, scale, stale } = entry;
    const { grid } = this.voxels;
    const { tiles, box } = this.blocks[block];
    const isWhole = entry.meshedScale !== scale;
    const stackOf = (tile: number): number[] =>
      Array.from({ length: grid.layers }, (_, layer) => tile * grid.layers + layer);
    const packedOrigin = (chunk: number): number => {
      const [x, y, z] = originOf(grid, chunk);
      return packPoint([x - box[0][0], y, z - box[0][2]]);
    };
    const chunks = new Set(isWhole ? tiles.flatMap(stackOf) : stale);
    const beds: MeshRequest['beds'] = [];
    for (const tile of new Set([...chunks].map((chunk) => Math.floor(chunk / grid.layers)))) {
      const bed = gatherBed(this.voxels, tile);
      if (bed) this.tilesWithBed.add(tile);
      else if (!this.tilesWithBed.delete(tile)) continue;
      beds.push([packedOrigin(tile * grid.layers), bed]);
      // A bed trims the voxels under it, in whichever chunks they are.
      for (const chunk of stackOf(tile)) chunks.add(chunk);
    }
    stale.clear();
    entry.meshedScale = scale;
    return {
      block,
      scale,
      isWhole,
      chunks: [...chunks].map((chunk) => [
        packedOrigin(chunk),
        this.isBlank(chunk) ? null : this.gather(chunk),
      ]),
      beds,
    };
  }

  /** Whether a chunk has no faces: it is all air, or it and its six neighbours are all the same voxel. */
  private isBlank(chunk: number): boolean {
    const { voxels } = this;
    const { grid } = voxels;
    const voxel = voxels.chunk(chunk);
    if (typeof voxel !== 'number' || voxel === AIR) return voxel === AIR;
    const [tile, layer] = [Math.floor(chunk / grid.layers), chunk % grid.layers];
    if (layer === grid.layers - 1 || voxels.chunk(chunk + 1) !== voxel) return false;
    if (layer === 0 ? !grid.globe : voxels.chunk(chunk - 1) !== voxel) return false;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const beside = grid.tileBeside(tile, direction);
      if (beside === NONE || voxels.chunk(beside * grid.layers + layer) !== voxel) return false;
    }
    return true;
  }

  /** Copies a chunk with its border. A planet's lowest layer lies on the core, so it gets no faces below. */
  private gather(chunk: number): Uint8Array<ArrayBuffer> {
    const { grid } = this.voxels;
    const padded = gatherNeighbourhood(this.voxels, chunk);
    if (grid.globe && chunk % grid.layers === 0)
      for (let at = 0; at < padded.length; at += PADDED) padded[at] = padded[at + 1];
    return padded;
  }
}
