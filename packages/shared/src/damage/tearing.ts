/** Finds the voxels that the current tears away. It uses only arithmetic that gives the same bits on every machine. */
import { LIMITS } from '../limits';
import { mix } from '../mix';
import { sandDepthOf } from '../sand/layer';
import type { Task } from '../task';
import { velocityOf } from '../water/current';
import { ceilingOf, END, floorOf } from '../water/slots';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { DIRECTIONS, NONE } from '../world/grid';
import type { Simulation } from '../world/world';
import type { BreakableColumn, Breakables } from './breakables';
import { cellAt } from './cells';
import { carriesItsRoof } from './support';

/** The mean time that a voxel lasts in a current that is just strong enough. Twice the load halves it. */
const LIFE_SECONDS = 4;
/** However strong the current, a wall goes piece by piece. */
const MAX_CHANCE = 0.5;
/** Shallower water would need an impossible speed to break anything. */
const MIN_DEPTH = ONE / 32;
/** This much sand on a voxel keeps the current off its top. */
const SHELTERING_SAND = ONE / 8;

/** How many columns are tried between two yields. */
const COLUMNS_AT_ONCE = 256;

/** Returns the cells that break in one check, in no order. */
export function* findTornTask(world: Simulation, breakables: Breakables): Task<Set<number>> {
  const { everyTicks, tiles, columns: maxColumns, torn: maxTorn } = LIMITS.damage;
  // Where there is too much to look at, checks take turns with it, and each visit counts for as many checks.
  const check = world.tick / everyTicks;
  const tileStride = Math.ceil(world.grid.tileCount / tiles);
  const lists: (readonly BreakableColumn[])[] = [];
  for (let tile = check % tileStride; tile < world.grid.tileCount; tile += tileStride)
    yield void lists.push(breakables.columnsIn(tile));
  const columns = lists.flat();
  const stride = Math.ceil(columns.length / maxColumns);
  const seconds = (everyTicks * tileStride * stride) / TICKS_PER_SECOND;
  const current = new Current(world, breakables, (world.settings.erosion * seconds) / LIFE_SECONDS);

  // The first column changes from check to check, so that the limit favours no part of the world.
  const first = mix(check);
  for (let i = 0; i < columns.length && current.torn.size < maxTorn; i += stride) {
    current.strike(columns[(first + i) % columns.length]);
    if (i % (stride * COLUMNS_AT_ONCE) === 0) yield;
  }
  return new Set([...current.torn].slice(0, maxTorn));
}

/** The load of the water on breakable voxels, during one check. */
class Current {
  readonly torn = new Set<number>();
  private readonly seed: number;

  /** `chance` is that of breaking for a voxel whose load just equals its strength. */
  constructor(
    private readonly world: Simulation,
    private readonly breakables: Breakables,
    private readonly chance: number,
  ) {
    this.seed = mix(world.tick);
  }

  /** Tries each voxel of a column that has water against a side, on its top or under it. */
  strike({ column, from, to }: BreakableColumn): void {
    const { grid, water } = this.world;
    const { shape, next } = water.slots;
    // The last round is for the column's own basins.
    for (let direction = 0; direction <= DIRECTIONS; direction++) {
      const wetColumn = direction < DIRECTIONS ? grid.beside(column, direction) : column;
      if (wetColumn === NONE) continue;
      let basin = wetColumn;
      do {
        if (water.state[basin] < MIN_DEPTH) continue;
        const [floor, ceiling] = [floorOf(shape[basin]), ceilingOf(shape[basin])];
        const surface = Math.min(floor + water.state[basin], ceiling);
        let [low, high] = [Math.floor(floor / ONE), Math.ceil(surface / ONE)];
        if (wetColumn === column) {
          if (sandDepthOf(water.sand[basin]) < SHELTERING_SAND) low--;
          // A voxel that rests on the bed stands in the current, even if the water does not fill the gap under it.
          if (surface === ceiling || carriesItsRoof(this.world, basin)) high++;
        }
        [low, high] = [Math.max(low, from), Math.min(high, to)];
        if (low >= high) continue;
        const [x, z] = velocityOf(water, wetColumn, basin);
        this.load(column, low, high, (surface - floor) / ONE, Math.sqrt(x * x + z * z));
      } while ((basin = next[basin]) !== END);
    }
  }

  private load(column: number, from: number, to: number, depth: number, speed: number): void {
    for (let y = from; y < to; y++) {
      const strength = this.breakables.strengthAt(column, y);
      if (!strength || speed < strength.speed || depth * speed < strength.discharge) continue;
      // Every face of a voxel draws the same number, so the face with the greatest load decides.
      const cell = cellAt(column, y);
      const chance = Math.min(MAX_CHANCE, (this.chance * depth * speed) / strength.discharge);
      if (mix(this.seed ^ cell) < chance * 0x1_0000_0000) this.torn.add(cell);
    }
  }
}
