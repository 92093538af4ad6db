import type { Task } from '../../task';
import type { Timeline } from './timeline';

/** Chooses the tiles of water that go to a replica that only watches, when more have changed than it can be sent. */
export class WatchedTiles {
  /** The version of each tile's water that the replica has. A lower one was sent longer ago. */
  private readonly sentVersions: Float64Array;

  constructor(private readonly timeline: Timeline) {
    this.sentVersions = new Float64Array(timeline.world.grid.tileCount);
  }

  /** Holds 1 for each tile whose water has changed since it was last sent. */
  get stale(): Uint8Array {
    return Uint8Array.from(this.sentVersions, (_, tile) => Number(this.isStale(tile)));
  }

  /** Half the bytes go to the nearest tiles and half to those that have waited longest, so every tile gets a turn. */
  *take(nearestFirst: readonly number[], required: Iterable<number>, budgetBytes: number): Task<Set<number>> {
    const { sentVersions } = this;
    const { world, encoder } = this.timeline;
    const taken = new Set(required);
    const stale = nearestFirst.filter((tile) => this.isStale(tile));
    const oldestFirst = [...stale].sort((a, b) => sentVersions[a] - sentVersions[b]);
    for (const queue of [stale, oldestFirst]) {
      let bytes = 0;
      for (const tile of queue) {
        if (bytes >= budgetBytes / 2) break;
        if (!taken.has(tile)) bytes += encoder.water.get(tile).bytes.length;
        taken.add(tile);
        yield;
      }
    }
    for (const tile of taken) sentVersions[tile] = world.water.versions.ofTile[tile];
    return taken;
  }

  private isStale(tile: number): boolean {
    return this.timeline.world.water.versions.ofTile[tile] !== this.sentVersions[tile];
  }
}
