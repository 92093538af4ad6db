import type { Box } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import { chunksAffectedBy, gatherNeighbourhood, PADDED } from '@spillway/shared/meshing/neighbourhood';

/** A brush's chunks fit in one batch and so appear together. Gathering a batch takes a few milliseconds. */
const BATCH = 27;

/** Keeps the meshes of a world's chunks up to date, in the order that they changed. */
export class MeshQueue<Mesh> {
  private readonly stale = new Set<number>();
  private working = false;

  constructor(
    private readonly voxels: VoxelSource,
    private readonly meshAll: (neighbourhoods: Uint8Array[]) => Promise<Mesh[]>,
    private readonly show: (chunk: number, mesh: Mesh | null) => void,
  ) {}

  get settled(): boolean {
    return !this.working;
  }

  invalidate(within: Box): void {
    for (const chunk of chunksAffectedBy(this.voxels.grid, within)) this.stale.add(chunk);
    if (!this.working) void this.work();
  }

  private async work(): Promise<void> {
    this.working = true;
    // The rest of a frame's edits come first.
    await Promise.resolve();
    while (this.stale.size > 0) {
      const batch: number[] = [];
      for (const chunk of this.stale) {
        this.stale.delete(chunk);
        if (this.voxels.chunk(chunk) === AIR) this.show(chunk, null);
        else if (batch.push(chunk) === BATCH) break;
      }
      const meshes = await this.meshAll(batch.map((chunk) => this.gather(chunk)));
      meshes.forEach((mesh, i) => this.show(batch[i], mesh));
    }
    this.working = false;
  }

  /** A planet's lowest layer lies on its core, and needs no faces there. */
  private gather(chunk: number): Uint8Array {
    const { grid } = this.voxels;
    const padded = gatherNeighbourhood(this.voxels, chunk);
    if (grid.globe && chunk % grid.layers === 0)
      for (let at = 0; at < padded.length; at += PADDED) padded[at] = padded[at + 1];
    return padded;
  }
}
