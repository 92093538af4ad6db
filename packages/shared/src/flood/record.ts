import { runToEnd, type Task } from '../task';
import { VELOCITY_UNIT, velocityOf } from '../water/current';
import { END, floorOf } from '../water/slots';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { type Grid, NONE, TILE, TILE_COLUMNS } from '../world/grid';
import { type TrueScale, trueScaleOf } from '../world/scale';
import { TileVersions } from '../world/tile-cache';
import type { Simulation } from '../world/world';
import { ARRIVAL_METRES, type FloodLayerName } from './layers';

/** How many ticks lie between two samples. The fastest water crosses under nine columns in this time. */
export const SAMPLE_TICKS = 12;
/** Water that is shallower than this many metres has no speed. Its depth is too few units to divide by. */
export const FILM_METRES = 0.01;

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
    const { ofTile, latest } = this.world.water.versions;
    this.tick = this.world.tick;
    for (let tile = 0; tile < ofTile.length; tile++) {
      if (ofTile[tile] <= this.sampledVersion) continue;
      if (this.sampleTile(tile)) this.versions.touch(tile);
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

  /** Returns whether any of the tile's values changed. */
  private sampleTile(tile: number): boolean {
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
    return this.sampleSpeeds(tile, Math.ceil(FILM_METRES / metresPerUnit)) || hasRisen;
  }

  /**
   * Takes in the length of `velocityOf` each column that is at least `minDepth` deep. That function is ten times as slow as
   * this loop, so it serves only beside a roof and at a planet's seams.
   */
  private sampleSpeeds(tile: number, minDepth: number): boolean {
    const { water, grid } = this.world;
    const { state } = water;
    const { shape, next, firstLink } = water.slots;
    const { film, deep } = water.coefficients;
    const { speed } = this.columns;
    const { metresPerSecond } = this.scale;
    const firstZLink = firstLink + grid.columnCount;
    const isAtSeam = [0, 1, 2, 3].some((direction) => grid.isSeam(tile, direction));
    const hasRoofs = next.length > water.slots.firstPair;

    /** The discharge through a sky link from column a to column b, counting no more depth than `most`. */
    const discharge = (link: number, a: number, b: number, most: number): number => {
      const velocity = state[link];
      const floorA = floorOf(shape[a]);
      const floorB = floorOf(shape[b]);
      const level = velocity > 0 ? floorA + state[a] : floorB + state[b];
      const carried = level - (floorA > floorB ? floorA : floorB);
      return carried < film ? 0 : velocity * (carried < most ? carried : most);
    };

    let changed = false;
    for (let i = 0; i < TILE_COLUMNS; i++) {
      const column = tile * TILE_COLUMNS + i;
      const depth = state[column];
      if (depth < minDepth) continue;
      const x = i % TILE;
      const east = x < TILE - 1 ? column + 1 : grid.beside(column, 0);
      const south = i < TILE_COLUMNS - TILE ? column + TILE : grid.beside(column, 1);
      const west = x > 0 ? column - 1 : grid.beside(column, 2);
      const north = i >= TILE ? column - TILE : grid.beside(column, 3);
      let alongX = 0;
      let alongZ = 0;
      if (
        (isAtSeam && (x === 0 || x === TILE - 1 || i < TILE || i >= TILE_COLUMNS - TILE)) ||
        (hasRoofs &&
          (next[firstLink + column] |
            next[firstZLink + column] |
            (west === NONE ? END : next[firstLink + west]) |
            (north === NONE ? END : next[firstZLink + north])) !==
            END)
      ) {
        [alongX, alongZ] = velocityOf(water, column, column);
      } else {
        const most = Math.min(depth, deep);
        if (east !== NONE) alongX += discharge(firstLink + column, column, east, most);
        if (west !== NONE) alongX += discharge(firstLink + west, west, column, most);
        if (south !== NONE) alongZ += discharge(firstZLink + column, column, south, most);
        if (north !== NONE) alongZ += discharge(firstZLink + north, north, column, most);
        const toVelocity = VELOCITY_UNIT / 2 / depth;
        alongX *= toVelocity;
        alongZ *= toVelocity;
      }
      const now = Math.fround(Math.sqrt(alongX * alongX + alongZ * alongZ) * metresPerSecond);
      if (now <= speed[column]) continue;
      speed[column] = now;
      changed = true;
    }
    return changed;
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
