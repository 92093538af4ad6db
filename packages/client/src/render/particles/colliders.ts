import { occupancyOf } from '@spillway/shared/particles/occupancy';
import type { Voxels } from '@spillway/shared/voxels/voxels';
import type { Engine } from '../../engine/engine';

/** Copies changed voxels to the engine, whose particles collide with them. */
export class Colliders {
  private version = 0;

  constructor(
    private readonly voxels: Voxels,
    private readonly engine: Pick<Engine, 'setChunk'>,
  ) {}

  update(): void {
    const { voxels } = this;
    const { versions, grid } = voxels;
    if (versions.latest === this.version) return;
    for (let tile = 0; tile < grid.tileCount; tile++) {
      if (versions.ofTile[tile] <= this.version) continue;
      for (let index = tile * grid.layers; index < (tile + 1) * grid.layers; index++) {
        if (voxels.chunkVersions[index] > this.version)
          this.engine.setChunk(index, occupancyOf(voxels.chunk(index)));
      }
    }
    this.version = versions.latest;
  }
}
