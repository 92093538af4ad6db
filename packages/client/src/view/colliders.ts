import { occupancyOf } from '@spillway/shared/particles/occupancy';
import { AIR, type Chunk } from '@spillway/shared/voxels/chunk';
import type { Voxels } from '@spillway/shared/voxels/voxels';
import type { Engine } from '../engine/engine';

/** Keeps what an engine's particles collide with the same as the voxels. */
export class Colliders {
  private readonly known: Chunk[];
  private version = 0;

  constructor(
    private readonly voxels: Voxels,
    private readonly engine: Pick<Engine, 'setChunk'>,
  ) {
    this.known = new Array<Chunk>(voxels.grid.tileCount * voxels.grid.layers).fill(AIR);
  }

  update(): void {
    const { voxels, known } = this;
    const { versions, grid } = voxels;
    if (versions.latest === this.version) return;
    for (let tile = 0; tile < grid.tileCount; tile++) {
      if (versions.ofTile[tile] <= this.version) continue;
      for (let index = tile * grid.layers; index < (tile + 1) * grid.layers; index++) {
        const chunk = voxels.chunk(index);
        if (chunk !== known[index]) this.engine.setChunk(index, occupancyOf(chunk));
        known[index] = chunk;
      }
    }
    this.version = versions.latest;
  }
}
