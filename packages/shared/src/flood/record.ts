import { runToEnd, type Task } from '../task';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { type Grid, TILE, TILE_COLUMNS } from '../world/grid';
import { type TrueScale, trueScaleOf } from '../world/scale';
import { TileVersions } from '../world/tile-cache';
import type { Simulation } from '../world/world';
import { ARRIVAL_METRES, type FloodLayerName } from './layers';

/** How many ticks lie between two samples. The fastest water crosses under nine columns in this time. */
export const SAMPLE_TICKS = 12;
/** Water that is shallower than this many metres has no speed. Its depth is too few units to divide by. */
const FILM_METRES = 0.01;

type Progress = Pick<FloodRecord, 'start' | 'tick' | 'lastRise' | 'columns' | 'startDepths'>;

/**
 * The greatest depth, the greatest speed and the time of arrival of the water under the open sky, from the moment that
 * this is begun. It only reads the world.
 */
export class FloodRecord {
  /** Each layer by column, in metres, metres a second and real seconds. An arrival of NaN means never. */
  readonly columns: Record<FloodLayerName, Float32Array>;
  /** The depth of each column at the start, in 1/65536 voxel. */
  readonly startDepths: Int32Array;
  /** Says which tiles of the layers have changed. */
  readonly versions: TileVersions;
  /** The tick that arrivals count from. */
  readonly start: number;
  /** The tick of the latest sample. */
  tick: number;
  /** The tick of the latest sample in which any column passed its greatest depth. */
  lastRise: number;
  hasArrivals: boolean;
  private readonly scale: TrueScale;
  /** The version of the water at the latest sample. */
  private sampledVersion = -1;

  private constructor(
    private readonly world: Simulation,
    earlier?: Progress,
  ) {
    const { columnCount, tileCount } = world.grid;
    this.scale = trueScaleOf(world.spec);
    this.start = earlier?.start ?? world.tick;
    this.tick = earlier?.tick ?? world.tick;
    this.lastRise = earlier?.lastRise ?? world.tick;
    this.startDepths = earlier?.startDepths ?? world.water.state.slice(0, columnCount);
    this.columns = earlier?.columns ?? {
      depth: new Float32Array(columnCount),
      speed: new Float32Array(columnCount),
      arrival: new Float32Array(columnCount).fill(NaN),
    };
    this.hasArrivals = earlier?.columns.arrival.some((seconds) => seconds >= 0) ?? false;
    this.versions = new TileVersions(tileCount);
  }

  /** Begins a record, and takes its first sample. */
  static *beginTask(world: Simulation): Task<FloodRecord> {
    const record = new FloodRecord(world);
    yield* record.sampleTask();
    return record;
  }

  /** Goes on with a record that was stored. */
  static resume(world: Simulation, earlier: Progress): FloodRecord {
    return new FloodRecord(world, earlier);
  }

  /** The real seconds from the start to the latest sample. */
  get seconds(): number {
    return ((this.tick - this.start) / TICKS_PER_SECOND) * this.scale.secondsPerSecond;
  }

  /** Steps the world, and takes the samples that fall due. */
  *stepTask(count: number): Task<void> {
    const { world } = this;
    for (const end = world.tick + count; world.tick < end && !world.isHeld;) {
      yield* world.stepTask(Math.min(end, Math.max(this.tick + SAMPLE_TICKS, world.tick + 1)) - world.tick);
      if (this.isSampleDue) yield* this.sampleTask();
    }
  }

  sampleIfDue(): void {
    if (this.isSampleDue) this.sample();
  }

  sample(): void {
    runToEnd(this.sampleTask());
  }

  /** Takes in the tiles whose water has changed since the latest sample. */
  *sampleTask(): Task<void> {
    const { water } = this.world;
    const { ofTile, latest } = water.versions;
    const { metresPerLayer, metresPerSecond } = this.scale;
    this.tick = this.world.tick;
    const tiles = [...ofTile.keys()].filter((tile) => ofTile[tile] > this.sampledVersion);
    const speeds = yield* water.speedsTask(
      tiles,
      Math.ceil(FILM_METRES / (metresPerLayer / ONE)),
      metresPerSecond,
    );
    for (const tile of tiles) {
      const hasRisen = this.sampleDepths(tile);
      if (this.sampleSpeeds(tile, speeds) || hasRisen) this.versions.touch(tile);
      yield;
    }
    this.sampledVersion = latest;
  }

  /** Returns a copy of a layer, row by row from the north-west corner. */
  read(layer: FloodLayerName): Float32Array {
    return inRows(this.world.grid, this.columns[layer]);
  }

  private get isSampleDue(): boolean {
    return this.world.tick >= this.tick + SAMPLE_TICKS;
  }

  /** Returns whether any column of the tile passed its greatest depth. */
  private sampleDepths(tile: number): boolean {
    const { startDepths, seconds, scale } = this;
    const { depth, arrival } = this.columns;
    const { state } = this.world.water;
    const metresPerUnit = scale.metresPerLayer / ONE;
    const rise = Math.ceil(ARRIVAL_METRES / metresPerUnit);
    let hasRisen = false;
    for (let column = tile * TILE_COLUMNS, end = column + TILE_COLUMNS; column < end; column++) {
      const metres = Math.fround(state[column] * metresPerUnit);
      if (metres <= depth[column]) continue;
      depth[column] = metres;
      hasRisen = true;
      if (state[column] - startDepths[column] < rise || arrival[column] >= 0) continue;
      arrival[column] = seconds;
      this.hasArrivals = true;
    }
    if (hasRisen) this.lastRise = this.tick;
    return hasRisen;
  }

  /** Returns whether any passed its greatest speed. */
  private sampleSpeeds(tile: number, speeds: Float32Array): boolean {
    const { speed } = this.columns;
    let hasRisen = false;
    for (let column = tile * TILE_COLUMNS, end = column + TILE_COLUMNS; column < end; column++) {
      if (speeds[column] <= speed[column]) continue;
      speed[column] = speeds[column];
      hasRisen = true;
    }
    return hasRisen;
  }
}

/** Reorders values from the grid's order of columns, which is tile by tile, into rows with no padding. */
export function inRows(grid: Grid, byColumn: Float32Array): Float32Array {
  const [width, , height] = grid.size;
  const rows = new Float32Array(width * height);
  for (let z = 0; z < height; z++) {
    for (let x = 0; x < width; x += TILE) {
      const first = grid.columnAt(x, z);
      rows.set(byColumn.subarray(first, first + Math.min(TILE, width - x)), z * width + x);
    }
  }
  return rows;
}
