import { VELOCITY_UNIT, velocityOf } from '../water/current';
import { END, floorOf } from '../water/slots';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { type Grid, NONE, TILE, TILE_COLUMNS } from '../world/grid';
import { type TrueScale, trueScaleOf } from '../world/scale';
import { TileVersions } from '../world/tile-cache';
import type { Simulation } from '../world/world';
import type { FloodLayerName } from './layers';

/** How many ticks lie between two samples. The fastest water crosses under six columns in this time. */
export const SAMPLE_TICKS = 8;
/** Water has arrived once it stands this many metres deeper than it did at the start. */
export const ARRIVAL_METRES = 0.05;
/** Water that is shallower than this many metres has no speed. Its depth is too few units to divide by. */
export const FILM_METRES = 0.01;

/**
 * The greatest depth, the greatest speed and the time of arrival of the water under the open sky, from the moment that
 * this is made. It only reads the world.
 */
export class FloodRecord {
  /** Each layer by column, in metres, metres a second and real seconds. An arrival of NaN means never. */
  readonly columns: Record<FloodLayerName, Float32Array>;
  /** The depth of each column at the start, in 1/65536 voxel. */
  readonly startDepths: Int32Array;
  /** Says which tiles of the layers have changed. */
  readonly versions: TileVersions;
  /** The tick of the latest sample. */
  tick: number;
  private readonly scale: TrueScale;
  /** The version of the water at the latest sample. */
  private sampledVersion = -1;

  /** `start` is the tick that arrivals count from. */
  constructor(
    private readonly world: Simulation,
    readonly start = world.tick,
  ) {
    const { columnCount, tileCount } = world.grid;
    this.scale = trueScaleOf(world.spec);
    this.startDepths = world.water.state.slice(0, columnCount);
    this.columns = {
      depth: new Float32Array(columnCount),
      speed: new Float32Array(columnCount),
      arrival: new Float32Array(columnCount).fill(NaN),
    };
    this.versions = new TileVersions(tileCount);
    this.tick = world.tick;
    this.sample();
  }

  /** The real seconds from the start to the latest sample. */
  get seconds(): number {
    return ((this.tick - this.start) / TICKS_PER_SECOND) * this.scale.secondsPerSecond;
  }

  /** Steps the world, and takes the samples that fall due. */
  step(count: number): void {
    const { world } = this;
    for (const end = world.tick + count; world.tick < end;) {
      world.step(Math.min(end, Math.max(this.tick + SAMPLE_TICKS, world.tick + 1)) - world.tick);
      this.sampleIfDue();
    }
  }

  sampleIfDue(): void {
    if (this.world.tick >= this.tick + SAMPLE_TICKS) this.sample();
  }

  /** Takes in the tiles whose water has changed since the latest sample. */
  sample(): void {
    const { ofTile, latest } = this.world.water.versions;
    this.tick = this.world.tick;
    for (let tile = 0; tile < ofTile.length; tile++)
      if (ofTile[tile] > this.sampledVersion && this.sampleTile(tile)) this.versions.touch(tile);
    this.sampledVersion = latest;
  }

  /** Returns a copy of a layer, row by row from the north-west corner. */
  read(layer: FloodLayerName): Float32Array {
    return inRows(this.world.grid, this.columns[layer]);
  }

  /** Returns whether any of the tile's values changed. */
  private sampleTile(tile: number): boolean {
    const { startDepths, seconds, scale } = this;
    const { depth, speed, arrival } = this.columns;
    const { state } = this.world.water;
    const metresPerUnit = scale.metresPerLayer / ONE;
    const [film, rise] = [FILM_METRES, ARRIVAL_METRES].map((metres) => Math.ceil(metres / metresPerUnit));
    let changed = false;
    for (let column = tile * TILE_COLUMNS, end = column + TILE_COLUMNS; column < end; column++) {
      const water = state[column];
      if (water <= 0) continue;
      const metres = Math.fround(water * metresPerUnit);
      if (metres > depth[column]) {
        depth[column] = metres;
        if (water - startDepths[column] >= rise && Number.isNaN(arrival[column])) arrival[column] = seconds;
        changed = true;
      }
      if (water < film) continue;
      const now = Math.fround(this.speedAt(column) * scale.metresPerSecond);
      if (now > speed[column]) {
        speed[column] = now;
        changed = true;
      }
    }
    return changed;
  }

  /** The length of `velocityOf` a sky basin. That is ten times as slow, so it serves only beside roofs and on planets. */
  private speedAt(column: number): number {
    const { water, grid } = this.world;
    const { state } = water;
    const { shape, next, firstLink } = water.slots;
    const { film, deep } = water.coefficients;
    const depth = state[column];
    const floor = floorOf(shape[column]);
    let [alongX, alongZ] = [0, 0];
    for (let direction = 0; direction < 4; direction++) {
      const other = grid.beside(column, direction);
      if (other === NONE) continue;
      const link = firstLink + (direction & 1) * grid.columnCount + (direction < 2 ? column : other);
      if (next[link] !== END || (grid.globe && other >> 10 !== column >> 10)) {
        const [x, z] = velocityOf(water, column, column);
        return Math.sqrt(x * x + z * z);
      }
      const velocity = state[link];
      const otherFloor = floorOf(shape[other]);
      const level = velocity > 0 === direction < 2 ? floor + depth : otherFloor + state[other];
      const carried = level - Math.max(floor, otherFloor);
      if (carried < film) continue;
      const discharge = velocity * Math.min(carried, deep, depth);
      if (direction & 1) alongZ += discharge;
      else alongX += discharge;
    }
    return ((VELOCITY_UNIT / 2) * Math.sqrt(alongX * alongX + alongZ * alongZ)) / depth;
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
