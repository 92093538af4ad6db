import { DIRECTIONS, NONE, TILE_COLUMNS } from '../world/grid';
import { CpuWater } from './cpu-water';
import { ceilingOf, END, floorOf, grown, type Slots } from './slots';
import { type Exchange, roomIn, supplied } from './sources';
import { decodeHeight, encodeHeight } from './step/height-byte';
import {
  accelerate,
  conductance,
  directFlow,
  FILM,
  headOf,
  heightOver,
  nextTight,
  outflowCap,
  pushOf,
} from './step/link';
import { ONE } from './units';

/**
 * The step that defines how water moves, which the other back ends are held to. Twins: `wasm/`, and
 * `survey.wgsl`, `transfer.wgsl` and `roofs.wgsl` in `shaders/`.
 *
 * A link reads the same from both ends, so its owner works it out once and both ends take the result.
 */
export class PlainWater extends CpuWater {
  /** From pass 1, for each basin. The second slot of a roofed basin's degree is its timer before this step. */
  private heads = new Int32Array(0);
  private degrees = new Int32Array(0);
  /** For each column and axis: the column that its own sky link leads to, or NONE. */
  private readonly ahead: Int32Array;
  /** For each column and direction: the sky link of that side. At a wall, one that never carries anything. */
  private readonly sides: Int32Array;

  constructor(slots: Slots) {
    super(slots);
    const { grid, firstLink, firstTile } = slots;
    this.rest = new Int32Array(grid.columnCount);
    this.ahead = new Int32Array(grid.columnCount * 2);
    this.sides = new Int32Array(grid.columnCount * DIRECTIONS);
    for (let column = 0; column < grid.columnCount; column++) {
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const side = grid.side(column, direction);
        // A tile's slot serves as that link: it has no V_to, and no chain.
        this.sides[column * DIRECTIONS + direction] = side === NONE ? firstTile : firstLink + side;
        if (direction < 2) this.ahead[column * 2 + direction] = grid.beside(column, direction);
      }
    }
    this.fit();
  }

  protected fit(): void {
    const { capacity } = this.slots;
    this.state = grown(this.state, capacity);
    this.crossed = grown(this.crossed, capacity);
    this.heads = grown(this.heads, capacity);
    this.degrees = grown(this.degrees, capacity);
  }

  protected flow(tiles: readonly number[]): void {
    for (const tile of tiles) this.survey(tile);
    for (const tile of tiles) this.findTransfers(tile);
    for (const tile of tiles) this.moveWater(tile);
  }

  protected applyWeather(tile: number): Exchange {
    const { state } = this;
    const { shape, grid } = this.slots;
    const { rain, evaporation } = this.settings;
    const top = grid.size[1] * ONE;
    const end = (tile + 1) * TILE_COLUMNS;
    let added = 0;
    let taken = 0;
    for (let column = tile * TILE_COLUMNS; column < end; column++) {
      const wetted = supplied(state[column], rain, roomIn(shape[column], top));
      const left = Math.max(0, wetted - evaporation);
      added += wetted - state[column];
      taken += wetted - left;
      state[column] = left;
    }
    return { added, taken };
  }

  private stir(tile: number, changed: number): void {
    if (changed !== 0) this.state[this.slots.firstTile + tile] = 1;
  }

  private hasRoofs(tile: number): boolean {
    return this.slots.shape[this.slots.firstTile + tile] !== 0;
  }

  /** Pass 1: the head, the degree and the timer of each basin. */
  private survey(tile: number): void {
    const { state, heads, degrees } = this;
    const { shape, next } = this.slots;
    const first = tile * TILE_COLUMNS;
    const end = first + TILE_COLUMNS;
    for (let column = first; column < end; column++)
      heads[column] = headOf(floorOf(shape[column]), ceilingOf(shape[column]), state[column]);
    // Where there are no roofs no basin has over four links.
    degrees.fill(4, first, end);
    if (!this.hasRoofs(tile)) return;

    let changed = 0;
    for (let column = first; column < end; column++) {
      let wet = state[column];
      for (let basin = next[column]; basin !== END; basin = next[basin]) {
        const ceiling = ceilingOf(shape[basin]);
        const tight = state[basin + 1];
        heads[basin] = headOf(floorOf(shape[basin]), ceiling, state[basin]);
        degrees[basin] = 0;
        degrees[basin + 1] = tight;
        state[basin + 1] = nextTight(tight, heads[basin], ceiling);
        changed |= state[basin + 1] ^ tight;
        wet |= state[basin];
      }
      if (wet !== 0) this.countWetLinks(column);
    }
    this.stir(tile, changed);
  }

  private countWetLinks(column: number): void {
    const { heads, degrees, sides } = this;
    const { grid, shape, next } = this.slots;
    degrees[column] = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      for (let link = next[sides[column * DIRECTIONS + direction]]; link !== END; link = next[link]) {
        const own = shape[link + (direction >> 1)];
        if (sillOf(shape[shape[link]], shape[shape[link + 1]]) < heads[own]) degrees[own]++;
      }
    }
    // The four sky links count only if the sky basin has others too.
    for (let direction = 0; degrees[column] > 0 && direction < DIRECTIONS; direction++) {
      const other = grid.beside(column, direction);
      if (other !== NONE && sillOf(shape[column], shape[other]) < heads[column]) degrees[column]++;
    }
  }

  /** Pass 2, for the links that a tile owns. */
  private findTransfers(tile: number): void {
    for (let axis = 0; axis < 2; axis++) {
      this.stir(tile, this.transferInTheOpen(tile, axis));
      if (this.hasRoofs(tile)) this.stir(tile, this.transferUnderRoofs(tile, axis));
    }
  }

  /**
   * Sky links take most of a step's time, so this is `transfer` again, for ends with no ceiling and a degree
   * of 4. It returns the bits of any flow that changed.
   */
  private transferInTheOpen(tile: number, axis: number): number {
    const { state, crossed, heads, degrees, rest, ahead } = this;
    const { fluidity, inertia, threshold } = this.settings;
    const { shape } = this.slots;
    const skyLinks = this.slots.skyLink(0, axis);
    const end = (tile + 1) * TILE_COLUMNS;
    let changed = 0;
    for (let a = tile * TILE_COLUMNS; a < end; a++) {
      const b = ahead[a * 2 + axis];
      if (b === NONE) continue;
      const link = skyLinks + a;
      const before = state[link];
      const floorA = floorOf(shape[a]);
      const floorB = floorOf(shape[b]);
      const sill = Math.max(floorA, floorB);
      const ha = heightOver(heads[a], sill);
      const hb = heightOver(heads[b], sill);
      const depth = Math.max(ha, hb);
      if (depth < FILM) state[link] = crossed[link] = 0;
      else if (Math.max(degrees[a], degrees[b]) > 4) this.transfer(link, a, b, rest[b] - rest[a]);
      else {
        const hTo = decodeHeight(encodeHeight((ha - hb + rest[b] - rest[a]) | 0));
        const c = conductance(depth, 4, false, fluidity);
        const push = pushOf(c, hTo);
        const flow = accelerate(before, c, push, inertia, threshold);
        const vTo = flow + directFlow(push, hTo, threshold);
        const most = outflowCap(ha, state[a], 4, ha, floorB < sill) << 8;
        const least = 0 - (outflowCap(hb, state[b], 4, hb, floorA < sill) << 8);
        state[link] = Math.min(Math.max(flow, least), most);
        crossed[link] = (Math.min(Math.max(vTo, least), most) / 256) | 0;
      }
      changed |= before ^ state[link];
    }
    return changed;
  }

  private transferUnderRoofs(tile: number, axis: number): number {
    const { state, crossed, rest, ahead } = this;
    const { shape, next } = this.slots;
    const skyLinks = this.slots.skyLink(0, axis);
    const end = (tile + 1) * TILE_COLUMNS;
    let changed = 0;
    for (let column = tile * TILE_COLUMNS; column < end; column++) {
      for (let link = next[skyLinks + column]; link !== END; link = next[link]) {
        const a = shape[link];
        const b = shape[link + 1];
        const before = state[link];
        if ((state[a] | state[b]) === 0) state[link] = crossed[link] = 0;
        else this.transfer(link, a, b, rest[ahead[column * 2 + axis]] - rest[column]);
        changed |= before ^ state[link];
      }
    }
    return changed;
  }

  /** Works out a link's h_to, and from that its flow and V_to. */
  private transfer(link: number, a: number, b: number, bias: number): void {
    const { state, heads, degrees } = this;
    const { fluidity, inertia, threshold } = this.settings;
    const { shape, firstPair } = this.slots;
    const floorA = floorOf(shape[a]);
    const floorB = floorOf(shape[b]);
    const sill = Math.max(floorA, floorB);
    const gap = Math.min(ceilingOf(shape[a]), ceilingOf(shape[b])) - sill;
    const ha = heightOver(heads[a], sill);
    const hb = heightOver(heads[b], sill);
    const degreeA = Math.max(4, degrees[a]);
    const degreeB = Math.max(4, degrees[b]);
    const tight = (a >= firstPair && state[a + 1] > 0) || (b >= firstPair && state[b + 1] > 0);
    const slammed =
      tight && !(a >= firstPair && degrees[a + 1] > 0) && !(b >= firstPair && degrees[b + 1] > 0);

    const hTo = decodeHeight(encodeHeight((ha - hb + bias) | 0));
    const depth = Math.min(Math.max(ha, hb), gap);
    const c = conductance(depth, Math.max(degreeA, degreeB), tight, fluidity);
    const push = pushOf(c, hTo);
    const flow = accelerate(slammed ? (state[link] / 4) | 0 : state[link], c, push, inertia, threshold);
    const vTo = flow + directFlow(push, hTo, threshold);
    const most = outflowCap(ha, state[a], degreeA, gap, floorB < sill) << 8;
    const least = 0 - (outflowCap(hb, state[b], degreeB, gap, floorA < sill) << 8);
    state[link] = Math.min(Math.max(flow, least), most);
    this.crossed[link] = (Math.min(Math.max(vTo, least), most) / 256) | 0;
  }

  /** Pass 2, for the basins of a tile. A column owns the links of its first two sides, so those lead out. */
  private moveWater(tile: number): void {
    const { state, crossed, sides } = this;
    const { shape, next } = this.slots;
    const hasRoofs = this.hasRoofs(tile);
    const first = tile * TILE_COLUMNS;
    const end = first + TILE_COLUMNS;
    let moved = 0;
    for (let column = first; column < end; column++) {
      const at = column * DIRECTIONS;
      const gain =
        crossed[sides[at + 2]] + crossed[sides[at + 3]] - crossed[sides[at]] - crossed[sides[at + 1]];
      state[column] += gain;
      moved |= gain;
      for (let direction = 0; hasRoofs && direction < DIRECTIONS; direction++) {
        for (let link = next[sides[at + direction]]; link !== END; link = next[link]) {
          if (direction < 2) state[shape[link]] -= crossed[link];
          else state[shape[link + 1]] += crossed[link];
          moved |= crossed[link];
        }
      }
    }
    this.stir(tile, moved);
  }
}

function sillOf(spanA: number, spanB: number): number {
  return Math.max(floorOf(spanA), floorOf(spanB));
}
