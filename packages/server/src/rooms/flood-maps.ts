import type { FloodLayerName } from '@spillway/shared/flood/layers';
import {
  bytesOfTiles,
  type FloodMap,
  type PackedTile,
  refreshMsOf,
  type StoredFloods,
  summaryOf,
} from '@spillway/shared/flood/packed';
import { pack } from '@spillway/shared/packing';
import type { Authority } from '@spillway/shared/sync/authority/authority';
import type { Scheduler, Task } from '@spillway/shared/task';

export interface FloodQuery {
  layer: FloodLayerName;
  /** How many of the floods, newest first, come with their tiles. */
  count: number;
}

/** Answers requests for an open world's flood maps. However many pages ask, a changing flood is packed once in a while. */
export class FloodMaps {
  private latest?: { floods: StoredFloods<PackedTile>; number: number | null; untilMs: number };

  constructor(
    private readonly authority: Pick<Authority, 'world' | 'floods' | 'turns'>,
    private readonly scheduler: Scheduler,
  ) {}

  async answer(query: FloodQuery): Promise<Uint8Array> {
    const floods = await this.authority.turns.take(this.capture());
    return this.scheduler.run(answerTask(floods, query));
  }

  private *capture(): Task<StoredFloods<PackedTile>> {
    const { world, floods } = this.authority;
    const [number, nowMs] = [floods.underWay, this.scheduler.nowMs()];
    if (number === null || this.latest?.number !== number || nowMs >= this.latest.untilMs)
      this.latest = {
        floods: yield* floods.captureTask(),
        number,
        untilMs: nowMs + refreshMsOf(world.grid.tileCount) / 2,
      };
    return this.latest.floods;
  }
}

/** Answers from the snapshot of a world that is not open. */
export function answerFromStored(floods: StoredFloods, { layer, count }: FloodQuery): Uint8Array {
  return pack(
    floods.map((flood, i): FloodMap => ({
      ...summaryOf(flood),
      ...(i < count && { tiles: flood.layers[layer] }),
    })),
  );
}

function* answerTask(floods: StoredFloods<PackedTile>, { layer, count }: FloodQuery): Task<Uint8Array> {
  const maps: FloodMap[] = floods.map(summaryOf);
  for (const [i, { layers }] of floods.slice(0, count).entries())
    maps[i].tiles = yield* bytesOfTiles(layers[layer]);
  return pack(maps);
}
