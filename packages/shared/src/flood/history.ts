import { isChallengeCommand } from '../challenges/challenge';
import type { Command } from '../edits/command';
import { runToEnd, type Task } from '../task';
import { isStormActive } from '../water/storm';
import { TICKS_PER_SECOND } from '../water/units';
import { TILE_COLUMNS } from '../world/grid';
import { TileCache } from '../world/tile-cache';
import type { Simulation } from '../world/world';
import { byLayer, FLOOD_LAYER_NAMES, type FloodLayerName } from './layers';
import {
  endedFloods,
  type FloodSummary,
  PackedTile,
  packLayerTile,
  type StoredFlood,
  type StoredFloods,
  unpackLayerTask,
  unpackTile,
} from './packed';
import { FloodRecord, inRows, SAMPLE_TICKS } from './record';

/** A flood has run off once no column has passed its greatest depth for this many ticks. */
export const RUN_OFF_TICKS = 30 * TICKS_PER_SECOND;

interface Recording extends Pick<FloodSummary, 'number' | 'cause'> {
  record: FloodRecord;
  tiles: Record<FloodLayerName, TileCache<PackedTile>>;
  startDepths: PackedTile[];
}

/** The records of a world's latest flood and of the one before. Only a record that is under way is kept unpacked. */
export class FloodHistory {
  private recording: Recording | null = null;
  /** The floods that are over, newest first. */
  private ended: StoredFloods<PackedTile> = [];

  constructor(private readonly world: Simulation) {}

  static *openTask(world: Simulation, stored: StoredFloods = []): Task<FloodHistory> {
    const history = new FloodHistory(world);
    for (const { progress, layers, ...summary } of stored) {
      const packed = byLayer((layer) => layers[layer].map((bytes) => new PackedTile(bytes)));
      if (!progress) {
        history.ended.push({ ...summary, layers: packed });
        continue;
      }
      const columns = byLayer(() => new Float32Array(0) as Float32Array);
      for (const layer of FLOOD_LAYER_NAMES)
        columns[layer] = yield* unpackLayerTask(world.spec, layer, layers[layer]);
      const startDepths = new Int32Array(world.grid.columnCount);
      for (const [tile, bytes] of progress.startDepths.entries())
        yield startDepths.set(unpackTile(bytes), tile * TILE_COLUMNS);
      history.follow(summary, FloodRecord.resume(world, { ...summary, ...progress, columns, startDepths }));
    }
    return history;
  }

  get isEmpty(): boolean {
    return !this.recording && this.ended.length === 0;
  }

  /** How many bytes the packed tiles take. A record that is under way also has its unpacked layers. */
  get packedBytes(): number {
    const { recording, ended } = this;
    const tiles = FLOOD_LAYER_NAMES.flatMap((layer) => [
      ...(recording?.tiles[layer].held() ?? []),
      ...ended.flatMap(({ layers }) => layers[layer]),
    ]);
    return tiles.reduce((sum, { size }) => sum + size, 0);
  }

  /** The number of the record that is under way, or null. */
  get underWay(): number | null {
    return this.recording?.number ?? null;
  }

  noteCommand(command: Command): void {
    runToEnd(this.noteCommandTask(command));
  }

  /** Begins or ends a record, if a command that has just been applied calls for that. */
  *noteCommandTask(command: Command): Task<void> {
    if (command.tool === 'storm' && command.ticks > 0) yield* this.begin('storm');
    else if (command.tool === 'recordFlood' && command.on) yield* this.begin('player');
    else if (command.tool === 'recordFlood') yield* this.end();
    else if (isChallengeCommand(command)) {
      // The world may have gone back to an earlier tick, so the record ends with no last sample.
      if (this.recording?.record.hasArrivals) this.ended = endedFloods(yield* this.captureTask());
      this.recording = null;
      if (command.tool === 'release') yield* this.begin('player');
    }
  }

  step(count: number): void {
    runToEnd(this.stepTask(count));
  }

  /** Steps the world, and records what its water does. */
  *stepTask(count: number): Task<void> {
    const { world } = this;
    const end = world.tick + count;
    while (this.recording && world.tick < end && !world.isHeld) {
      const { record } = this.recording;
      yield* record.stepTask(
        Math.min(end, Math.max(record.tick + SAMPLE_TICKS, world.tick + 1)) - world.tick,
      );
      if (this.hasRunOff(this.recording)) yield* this.end();
    }
    if (world.tick < end) yield* world.stepTask(end - world.tick);
  }

  capture(): StoredFloods<PackedTile> {
    return runToEnd(this.captureTask());
  }

  /** Returns the floods as they are now. Later steps do not change the result. */
  *captureTask(): Task<StoredFloods<PackedTile>> {
    const { recording, ended } = this;
    if (!recording) return ended;
    for (const layer of FLOOD_LAYER_NAMES) yield* recording.tiles[layer].refreshTask();
    return [captureOf(recording), ...ended.slice(0, 1)];
  }

  /** Returns a layer of the latest flood, or of the one before, row by row; or null if there was none. */
  read(layer: FloodLayerName, isPrevious = false): Float32Array | null {
    const { spec, grid } = this.world;
    const flood = this.capture().at(Number(isPrevious));
    const tiles = flood?.layers[layer].map(({ bytes }) => bytes);
    return tiles ? inRows(grid, runToEnd(unpackLayerTask(spec, layer, tiles))) : null;
  }

  private *begin(cause: FloodSummary['cause']): Task<void> {
    const number = ((this.recording ?? this.ended.at(0))?.number ?? 0) + 1;
    yield* this.end();
    this.follow({ number, cause }, yield* FloodRecord.beginTask(this.world));
  }

  private follow({ number, cause }: Pick<FloodSummary, 'number' | 'cause'>, record: FloodRecord): void {
    const { spec, grid } = this.world;
    const tiles = byLayer(
      (layer) =>
        new TileCache(record.versions, (tile) => packLayerTile(spec, layer, record.columns[layer], tile)),
    );
    const startDepths = Array.from(
      { length: grid.tileCount },
      (_, tile) =>
        new PackedTile(record.startDepths.subarray(tile * TILE_COLUMNS, (tile + 1) * TILE_COLUMNS)),
    );
    this.recording = { number, cause, record, tiles, startDepths };
  }

  /** A record in which nothing happened is dropped, so that a false start does not push out the flood before it. */
  private *end(): Task<void> {
    const { recording } = this;
    if (!recording) return;
    if (this.hasBegun(recording)) {
      yield* recording.record.sampleTask();
      this.ended = endedFloods(yield* this.captureTask());
    }
    this.recording = null;
  }

  /** A player's record waits for water to arrive somewhere, as the dam may not be broken yet. */
  private hasBegun({ cause, record }: Recording): boolean {
    return cause === 'storm' ? this.world.tick > record.start : record.hasArrivals;
  }

  private hasRunOff(recording: Recording): boolean {
    const { world } = this;
    if (isStormActive(world.storm, world.tick) || !this.hasBegun(recording)) return false;
    return world.isAtRest() || world.tick - recording.record.lastRise >= RUN_OFF_TICKS;
  }
}

function captureOf({ number, cause, record, tiles, startDepths }: Recording): StoredFlood<PackedTile> {
  const { start, tick, lastRise } = record;
  return {
    ...{ number, cause, start, tick, isRecording: true },
    layers: byLayer((layer) => tiles[layer].all()),
    progress: { startDepths, lastRise },
  };
}
