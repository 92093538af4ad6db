import { signal } from '@preact/signals';
import {
  floodChange,
  floodChangeClasses,
  floodClasses,
  type FloodLayerName,
} from '@spillway/shared/flood/layers';
import { type FloodMap, refreshMsOf, summaryOf, unpackLayerTask } from '@spillway/shared/flood/packed';
import { SAMPLE_TICKS } from '@spillway/shared/flood/record';
import { type EventLoop, runTimeSliced } from '@spillway/shared/task';
import type { World } from '@spillway/shared/world/world';
import type { FloodView } from '../state/flood-view';
import type { ViewState } from '../state/view-state';

type Fetcher = (layer: FloodLayerName, count: number) => Promise<FloodMap[]>;

const EVENT_LOOP: EventLoop = {
  nowMs: () => performance.now(),
  yieldControl: () => new Promise((resolve) => setTimeout(resolve)),
};

/** Fetches the flood layer that the map shows, and fetches it again while it can have changed. */
export class FloodMaps {
  /** Why the latest request failed, or null. */
  readonly problem = signal<string | null>(null);
  /** Counts the events after which the server may have other floods. */
  private changes = 0;
  /** What the latest request was for. */
  private asked = '';
  private askedAtTick = 0;
  private dueMs = 0;
  private isFetching = false;

  constructor(
    private readonly viewState: ViewState,
    private readonly fetch: Fetcher,
  ) {}

  /** Call this when a record has begun or ended, or may have while the page was away. */
  invalidate(): void {
    this.changes++;
  }

  /** Call this often. It does nothing unless the map shows a flood. */
  async follow(world: World, nowMs: number): Promise<void> {
    const { map, mapLayer, floodLayer, floodChange, flood } = this.viewState;
    if (!map.value || mapLayer.value !== 'flood' || this.isFetching) return;
    const wanted = `${floodLayer.value} ${floodChange.value} ${this.changes}`;
    const latest = flood.value?.floods.at(0);
    const isBehind = latest?.isRecording && world.tick >= latest.tick + SAMPLE_TICKS;
    // Water that comes to rest ends a record between two samples.
    const mayHaveEnded = latest?.isRecording && world.tick !== this.askedAtTick;
    const isStale = this.problem.value !== null || isBehind || mayHaveEnded;
    if (wanted === this.asked && !(isStale && nowMs >= this.dueMs)) return;
    [this.asked, this.askedAtTick, this.isFetching] = [wanted, world.tick, true];
    this.dueMs = nowMs + refreshMsOf(world.grid.tileCount);
    try {
      flood.value = await this.load(world, floodLayer.value, floodChange.value);
      this.problem.value = null;
    } catch (error) {
      this.problem.value = (error as Error).message;
    } finally {
      this.isFetching = false;
    }
  }

  private async load({ spec }: World, layer: FloodLayerName, wantsChange: boolean): Promise<FloodView> {
    const maps = await this.fetch(layer, wantsChange ? 2 : 1);
    const grids: Float32Array[] = [];
    for (const { tiles } of maps)
      if (tiles) grids.push(await runTimeSliced(unpackLayerTask(spec, layer, tiles), EVENT_LOOP));
    const isChange = grids.length === 2;
    const values = isChange ? floodChange(grids[0], grids[1]) : (grids.at(0) ?? new Float32Array(0));
    const classes = (isChange ? floodChangeClasses : floodClasses)(layer, values);
    return { floods: maps.map(summaryOf), layer, isChange, values, classes };
  }
}
