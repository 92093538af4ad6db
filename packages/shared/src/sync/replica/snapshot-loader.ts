import { DIRECTIONS, NONE } from '../../world/grid';
import { loadLand, loadWater } from '../../world/tiles';
import type { World } from '../../world/world';
import type { SnapshotHead, TileBytes } from '../protocol/protocol';

/**
 * Loads a snapshot into a world as its tiles arrive. Loading land restarts the links to the tiles beside it, so a tile's
 * water waits for its four neighbours, and no longer. The water then shows early, and little work is left for the end.
 */
export class SnapshotLoader {
  private readonly arrived = new Set<number>();
  private readonly waiting = new Map<number, Uint8Array>();

  constructor(
    private readonly world: World,
    readonly head: SnapshotHead,
  ) {}

  get tileCount(): number {
    return this.arrived.size;
  }

  get isComplete(): boolean {
    return this.tileCount === this.head.tileCount;
  }

  load(tiles: readonly TileBytes[]): void {
    const { world, arrived, waiting } = this;
    for (const [tile, land, water] of tiles) {
      if (land) loadLand(world, tile, land);
      arrived.add(tile);
      waiting.set(tile, water);
    }
    for (const [tile, water] of waiting) {
      if (!this.isComplete && !this.isSurrounded(tile)) continue;
      loadWater(world, tile, water);
      waiting.delete(tile);
    }
  }

  private isSurrounded(tile: number): boolean {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const other = this.world.grid.tileBeside(tile, direction);
      if (other !== NONE && !this.arrived.has(other)) return false;
    }
    return true;
  }
}
