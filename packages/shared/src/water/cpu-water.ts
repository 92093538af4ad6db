import { DIRECTIONS, type Grid, NONE, TILE_COLUMNS } from '../world/grid';
import { TileCache, TileVersions } from '../world/tile-cache';
import type { Patch, WaterBackend } from './backend';
import { hashTile } from './hash';
import { encodeHeight } from './height-byte';
import { accelerate, conductance, directFlow, headOf, nextTight, outflowCap } from './link';
import { DEFAULT_SETTINGS, type FlowSettings } from './settings';
import { ceilingOf, END, floorOf, grown, type Slots } from './slots';
import { type Exchange, FEED_WORDS, FREE, roomIn, supplied } from './sources';
import { ONE } from './units';

/**
 * The water step that defines the rules. Twins: `shaders/crosses.wgsl` and `shaders/transfer.wgsl`.
 *
 * A GPU thread works out all the links of its column, so each link is worked out at both ends. Here the owner
 * does it once and both ends read the result, which gives the same bits and needs no second buffer.
 */
export class CpuWater implements WaterBackend {
  state = new Int32Array(0);
  /** V_to of each link in the last step that its tile was awake for, from its owner's end. */
  crossed = new Int32Array(0);
  /** Sleep changes no result. Turning it off is how tests hold it to that. */
  maySleep = true;
  readonly versions: TileVersions;
  readonly hashes: TileCache<number>;

  private readonly grid: Grid;
  private settings: FlowSettings = DEFAULT_SETTINGS;
  private rest: Int32Array;
  private feeds: Int32Array = new Int32Array(0);
  /** From pass 1. For a link, its h_to byte. For a basin, its degree, and in a second slot whether it was tight. */
  private crosses = new Int32Array(0);

  constructor(readonly slots: Slots) {
    this.grid = slots.grid;
    this.rest = new Int32Array(this.grid.columnCount);
    this.versions = new TileVersions(this.grid.tileCount);
    this.hashes = new TileCache(this.versions, (tile) => hashTile(slots, this.state, tile));
    this.fit();
  }

  configure(settings: FlowSettings): void {
    this.settings = settings;
  }

  setRestLevels(rest: Int32Array): void {
    this.rest = rest;
  }

  write({ slots, values }: Patch): void {
    const { firstTile, firstPair } = this.slots;
    this.fit();
    slots.forEach((slot, i) => {
      this.state[slot] = values[i];
      if (slot >= firstTile && slot < firstPair) this.versions.touch(slot - firstTile);
    });
  }

  setFeeds(feeds: Int32Array): void {
    this.feeds = feeds;
  }

  feed(feeds: Int32Array, exchange = { added: 0, taken: 0 }): void {
    const { state, slots } = this;
    const top = this.grid.size[1] * ONE;
    for (let at = 0; at < feeds.length; at += FEED_WORDS) {
      const [basin, tile, held] = [feeds[at], feeds[at + 1], feeds[at + 3]];
      const water =
        held === FREE ? supplied(state[basin], feeds[at + 2], roomIn(slots.shape[basin], top)) : held;
      if (water === state[basin]) continue;
      exchange.added += Math.max(0, water - state[basin]);
      exchange.taken += Math.max(0, state[basin] - water);
      state[basin] = water;
      state[slots.firstTile + tile] = 1;
      this.versions.touch(tile);
    }
  }

  dry(): void {
    this.state.fill(0).fill(1, this.slots.firstTile, this.slots.firstPair);
    for (let tile = 0; tile < this.grid.tileCount; tile++) this.versions.touch(tile);
  }

  step(count: number, exchange = { added: 0, taken: 0 }): void {
    const { rain, evaporation } = this.settings;
    for (let i = 0; i < count; i++) {
      const awake = this.awakeTiles();
      // A source that acts stirs its tile, so with none awake the sources too have nothing to do.
      if (awake.length === 0) return;
      this.state.fill(0, this.slots.firstTile, this.slots.firstPair);
      for (const tile of awake) this.findCrosses(tile);
      for (const tile of awake) this.findTransfers(tile);
      for (const tile of awake) this.moveWater(tile);
      if (rain + evaporation > 0) for (const tile of awake) this.applyWeather(tile, exchange);
      this.feed(this.feeds, exchange);
      for (const tile of awake) if (this.isStirred(tile)) this.versions.touch(tile);
    }
  }

  hashTiles(): Promise<Uint32Array> {
    return Promise.resolve(Uint32Array.from(this.hashes.all()));
  }

  idle(): Promise<void> {
    return Promise.resolve();
  }

  get asleep(): boolean {
    return !this.state.subarray(this.slots.firstTile, this.slots.firstPair).includes(1);
  }

  isStirred(tile: number): boolean {
    return tile !== NONE && this.state[this.slots.firstTile + tile] !== 0;
  }

  /** A tile that did not change, beside tiles that did not, would only repeat its last step. */
  awakeTiles(): number[] {
    const awake: number[] = [];
    for (let tile = 0; tile < this.grid.tileCount; tile++) {
      let stirred = !this.maySleep || this.isStirred(tile);
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        stirred ||= this.isStirred(this.grid.tileBeside(tile, direction));
      }
      if (stirred) awake.push(tile);
    }
    return awake;
  }

  /** All the water there is, in 1/65536 voxel. */
  volume(): number {
    const { next } = this.slots;
    let volume = 0;
    for (let column = 0; column < this.grid.columnCount; column++) {
      volume += this.state[column];
      for (let basin = next[column]; basin !== END; basin = next[basin]) volume += this.state[basin];
    }
    return volume;
  }

  /** The water that crossed one side of a basin in the last step, toward +x or +z. */
  crossing(column: number, basin: number, direction: number): number {
    const { firstLink, shape, next } = this.slots;
    const side = this.grid.side(column, direction);
    if (side === NONE) return 0;
    let sum = basin === column ? this.crossed[firstLink + side] : 0;
    for (let link = next[firstLink + side]; link !== END; link = next[link]) {
      if (shape[link + (direction >> 1)] === basin) sum += this.crossed[link];
    }
    return sum;
  }

  private applyWeather(tile: number, exchange: Exchange): void {
    const { state, slots, settings } = this;
    const top = this.grid.size[1] * ONE;
    let [added, taken] = [0, 0];
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      const wetted = supplied(state[column], settings.rain, roomIn(slots.shape[column], top));
      const left = Math.max(0, wetted - settings.evaporation);
      added += wetted - state[column];
      taken += wetted - left;
      state[column] = left;
    }
    exchange.added += added;
    exchange.taken += taken;
    if (added + taken > 0) state[slots.firstTile + tile] = 1;
  }

  private fit(): void {
    const { capacity } = this.slots;
    this.state = grown(this.state, capacity);
    this.crosses = grown(this.crosses, capacity);
    this.crossed = grown(this.crossed, capacity);
  }

  /** Pass 1. */
  private findCrosses(tile: number): void {
    const { grid, slots, state, crosses, rest } = this;
    const { shape, next } = slots;
    const hasRoofs = shape[slots.firstTile + tile] !== 0;
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      for (let axis = 0; axis < 2; axis++) {
        const other = grid.beside(column, axis);
        if (other === NONE) continue;
        const bias = rest[other] - rest[column];
        const skyLink = slots.skyLink(column, axis);
        // Between two dry basins nothing reads the byte.
        if ((state[column] | state[other]) !== 0) crosses[skyLink] = this.heightTo(column, other, bias);
        if (!hasRoofs) continue;
        for (let link = next[skyLink]; link !== END; link = next[link]) {
          crosses[link] = this.heightTo(shape[link], shape[link + 1], bias);
        }
      }
      crosses[column] = 0;
      if (hasRoofs && this.surveyBasins(column)) state[slots.firstTile + tile] = 1;
    }
  }

  private head(basin: number): number {
    const span = this.slots.shape[basin];
    return headOf(floorOf(span), ceilingOf(span), this.state[basin]);
  }

  private sill(a: number, b: number): number {
    return Math.max(floorOf(this.slots.shape[a]), floorOf(this.slots.shape[b]));
  }

  private heightTo(a: number, b: number, bias: number): number {
    const sill = this.sill(a, b);
    return encodeHeight(Math.max(0, this.head(a) - sill) - Math.max(0, this.head(b) - sill) + bias);
  }

  /** Counts the wet links of a column's basins and runs their timers. Returns whether a timer changed. */
  private surveyBasins(column: number): boolean {
    const { grid, slots, state, crosses } = this;
    const { shape, next } = slots;
    let wet = state[column] !== 0;
    let changed = false;
    for (let basin = next[column]; basin !== END; basin = next[basin]) {
      const tight = state[basin + 1];
      wet ||= state[basin] !== 0;
      crosses[basin] = 0;
      crosses[basin + 1] = tight;
      state[basin + 1] = nextTight(tight, this.head(basin), ceilingOf(shape[basin]));
      changed ||= state[basin + 1] !== tight;
    }
    for (let direction = 0; wet && direction < DIRECTIONS; direction++) {
      const side = grid.side(column, direction);
      if (side === NONE) continue;
      if (this.sill(column, grid.beside(column, direction)) < this.head(column)) crosses[column]++;
      for (let link = next[slots.firstLink + side]; link !== END; link = next[link]) {
        const own = shape[link + (direction >> 1)];
        if (this.sill(shape[link], shape[link + 1]) < this.head(own)) crosses[own]++;
      }
    }
    return changed;
  }

  /** Pass 2, for the links that a tile owns. */
  private findTransfers(tile: number): void {
    const { grid, slots } = this;
    const { shape, next } = slots;
    const hasRoofs = shape[slots.firstTile + tile] !== 0;
    let changed = 0;
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      for (let axis = 0; axis < 2; axis++) {
        const other = grid.beside(column, axis);
        if (other === NONE) continue;
        const skyLink = slots.skyLink(column, axis);
        changed |= this.transfer(skyLink, column, other);
        if (!hasRoofs) continue;
        for (let link = next[skyLink]; link !== END; link = next[link]) {
          changed |= this.transfer(link, shape[link], shape[link + 1]);
        }
      }
    }
    if (changed !== 0) this.state[slots.firstTile + tile] = 1;
  }

  /** Works out a link's flow and V_to. Returns the bits of the flow that changed. */
  private transfer(link: number, a: number, b: number): number {
    const before = this.state[link];
    if ((this.state[a] | this.state[b]) === 0) this.state[link] = this.crossed[link] = 0;
    else this.transferWet(link, a, b);
    return before ^ this.state[link];
  }

  private transferWet(link: number, a: number, b: number): void {
    const { state, crosses, settings } = this;
    const { shape, firstPair } = this.slots;
    const floorA = floorOf(shape[a]);
    const floorB = floorOf(shape[b]);
    const sill = Math.max(floorA, floorB);
    const gap = Math.min(ceilingOf(shape[a]), ceilingOf(shape[b])) - sill;
    const ha = Math.max(0, this.head(a) - sill);
    const hb = Math.max(0, this.head(b) - sill);
    const degreeA = Math.max(4, crosses[a]);
    const degreeB = Math.max(4, crosses[b]);
    const tight = (a >= firstPair && state[a + 1] > 0) || (b >= firstPair && state[b + 1] > 0);
    const wasTight = (a >= firstPair && crosses[a + 1] > 0) || (b >= firstPair && crosses[b + 1] > 0);

    const hTo = crosses[link];
    const c = conductance(
      Math.min(Math.max(ha, hb), gap),
      Math.max(degreeA, degreeB),
      tight,
      settings.fluidity,
    );
    const flow = accelerate(tight && !wasTight ? (state[link] / 4) | 0 : state[link], c, hTo, settings);
    const vTo = flow + directFlow(c, hTo, settings.threshold);
    const most = 256 * outflowCap(ha, state[a], degreeA, gap, floorB < sill);
    const least = 0 - 256 * outflowCap(hb, state[b], degreeB, gap, floorA < sill);
    state[link] = Math.min(Math.max(flow, least), most);
    this.crossed[link] = (Math.min(Math.max(vTo, least), most) / 256) | 0;
  }

  /** Pass 2, for the basins of a tile. */
  private moveWater(tile: number): void {
    const { grid, slots, state, crossed } = this;
    const { shape, next, firstLink } = slots;
    const hasRoofs = shape[slots.firstTile + tile] !== 0;
    let moved = 0;
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
      let gain = 0;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const side = grid.side(column, direction);
        if (side === NONE) continue;
        const inward = direction < 2 ? -1 : 1;
        gain += Math.imul(inward, crossed[firstLink + side]);
        if (!hasRoofs) continue;
        for (let link = next[firstLink + side]; link !== END; link = next[link]) {
          state[shape[link + (direction >> 1)]] += Math.imul(inward, crossed[link]);
          moved |= crossed[link];
        }
      }
      state[column] += gain;
      moved |= gain;
    }
    if (moved !== 0) state[slots.firstTile + tile] = 1;
  }
}
