import { bedSpan, sandDepthOf } from '../sand/layer';
import { sandCoefficientsOf } from '../sand/step/coefficients';
import { SAND_TICKS } from '../sand/step/constants';
import { feedSand } from '../sand/step/feeds';
import type { SandState } from '../sand/step/state';
import { runToEnd, type Task } from '../task';
import { DIRECTIONS, type Grid, NONE } from '../world/grid';
import { TileCache, TileVersions } from '../world/tile-cache';
import { KEEP_STATE, type Patch, type SlotWriter, type WaterBackend } from './backend';
import { DEFAULT_SETTINGS, type FlowSettings } from './settings';
import { END, Slots } from './slots';
import { bringsSand, type Exchange, FEED_WORDS } from './sources';
import { coefficientsOf } from './step/coefficients';
import { applyFeed } from './step/feeds';
import { runPipes } from './step/pipes';
import { type Rim, rimOf } from './step/rim';
import { markDirty } from './step/state';
import { type Weather, weatherAt, weatherRatesOf } from './step/weather';

/**
 * Water and sand in this thread's memory, where they can be read. A step is the sand if it is due, then the flow and
 * then the sources, in the tiles that are awake.
 */
export abstract class CpuWater implements WaterBackend, SandState {
  /** A copy of the world's slots, whose spans are those of the bed: the firm ground with its sand. */
  readonly slots: Slots;
  state = new Int32Array(0);
  sand = new Int32Array(0);
  gains = new Int32Array(0);
  hasSand = false;
  /** V_to of each link in the last step that its tile was awake for, from its owner's end. */
  crossed = new Int32Array(0);
  rest = new Int32Array(0);
  coriolis = new Int32Array(0);
  settings: FlowSettings = DEFAULT_SETTINGS;
  coefficients = coefficientsOf(DEFAULT_SETTINGS);
  sandCoefficients = sandCoefficientsOf(DEFAULT_SETTINGS);
  rim: Rim;
  /** The tick that is being stepped. It is one more by the time that the tick's feeds run. */
  tick = 0;
  /** Sleep changes no result. Tests turn it off to check that. */
  maySleep = true;
  /** The water that each pump or valve moved in the last step, by its number in the list of pipes. */
  readonly piped = new Map<number, number>();
  readonly versions: TileVersions;
  readonly hashes: TileCache<number>;

  private readonly grid: Grid;
  /** Whether a step has thrown, as one does whose helper thread fails. */
  private hasFailed = false;
  private feeds: Int32Array = new Int32Array(0);
  private pipes: Int32Array = new Int32Array(0);
  /** The tiles that have been awake since the sand last moved. */
  private readonly stirred = new Set<number>();

  constructor(readonly firm: Slots) {
    this.grid = firm.grid;
    this.slots = new Slots(this.grid);
    this.rim = rimOf(this.grid, DEFAULT_SETTINGS);
    this.versions = new TileVersions(this.grid.tileCount);
    this.hashes = new TileCache(this.versions, (tile) => this.hashTile(tile));
  }

  configure(settings: FlowSettings): void {
    this.settings = settings;
    this.coefficients = coefficientsOf(settings);
    this.sandCoefficients = sandCoefficientsOf(settings);
    this.rim = rimOf(this.grid, settings);
    if (!this.movesSand) this.stirred.clear();
  }

  setRestLevels(rest: Int32Array): void {
    this.rest.set(rest);
  }

  setCoriolis(turns: Int32Array): void {
    this.coriolis.set(turns);
  }

  write({ slots, values, sands }: Patch): void {
    this.growToCapacity();
    for (let i = 0; i < slots.length; i++) this.writeSlot(slots[i], values[i], sands[i]);
  }

  /** Writes a new world's millions of slots with no patch in between. Use it only before the first step. */
  initialWriter(): SlotWriter {
    this.growToCapacity();
    return { set: (slot, value, sand = KEEP_STATE) => this.writeSlot(slot, value, sand) };
  }

  setFeeds(feeds: Int32Array): void {
    this.feeds = feeds;
    this.hasSand ||= bringsSand(feeds);
  }

  setPipes(pipes: Int32Array): void {
    this.pipes = pipes;
    this.piped.clear();
  }

  feed(feeds: Int32Array, exchange = { added: 0, taken: 0 }): void {
    for (let at = 0; at < feeds.length; at += FEED_WORDS) {
      const tile = feeds[at + 1];
      if (applyFeed(this, feeds, at, exchange)) this.versions.touch(tile);
    }
  }

  dry(): void {
    this.state.fill(0).fill(1, this.slots.firstTile, this.slots.firstPair);
    for (let tile = 0; tile < this.grid.tileCount; tile++) this.versions.touch(tile);
  }

  step(count: number, tick: number, exchange?: Exchange, sandExchange?: Exchange): void {
    runToEnd(this.stepTask(count, tick, exchange, sandExchange));
  }

  /**
   * Does the same as `step`, and yields after each small batch of tiles. Until it ends, the water is part way through
   * a tick, and nothing else may read or write it.
   */
  *stepTask(
    count: number,
    tick: number,
    exchange: Exchange = { added: 0, taken: 0 },
    sandExchange: Exchange = { added: 0, taken: 0 },
  ): Task<void> {
    this.assertWhole();
    try {
      yield* this.runTicks(count, tick, exchange, sandExchange);
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }

  /** Lets helper threads share this water's later steps, however small its world is. Call it between steps. */
  askForHelp(): void {
    // Only the WebAssembly can use threads.
  }

  /** Throws if a step has failed, and so left the water part way through a tick. */
  assertWhole(): void {
    if (this.hasFailed) throw new Error('This water cannot be used, since an earlier step did not finish.');
  }

  hashTiles(): Promise<Uint32Array> {
    return Promise.resolve(Uint32Array.from(this.hashes.all()));
  }

  idle(): Promise<void> {
    return Promise.resolve();
  }

  get asleep(): boolean {
    return (
      this.stirred.size === 0 && !this.state.subarray(this.slots.firstTile, this.slots.firstPair).includes(1)
    );
  }

  isDirty(tile: number): boolean {
    return tile !== NONE && this.state[this.slots.firstTile + tile] !== 0;
  }

  /** Lists the tiles to step. One that did not change, among tiles that did not, would only repeat its last step. */
  awakeTiles(): number[] {
    const awake: number[] = [];
    for (let tile = 0; tile < this.grid.tileCount; tile++) {
      let dirty = !this.maySleep || this.isDirty(tile);
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        dirty ||= this.isDirty(this.grid.tileBeside(tile, direction));
        dirty ||= this.isDirty(this.grid.corners[tile * DIRECTIONS + direction]);
      }
      if (dirty) awake.push(tile);
    }
    return awake;
  }

  /** Lists the tiles whose sand may move when the sand is next stepped, in order. */
  tilesThatMayLoseSand(): number[] {
    return [...new Set([...this.stirred, ...this.awakeTiles()])].sort((a, b) => a - b);
  }

  /** All the water there is, in 1/65536 voxel. */
  volume(): number {
    return this.sumOverBasins((basin) => this.state[basin]);
  }

  sandVolume(): number {
    return this.hasSand ? this.sumOverBasins((basin) => sandDepthOf(this.sand[basin])) : 0;
  }

  /**
   * Returns an array with a speed for each column of some tiles: the length of `velocityOf` its sky basin times `scale`,
   * or 0 if it has less water than `minDepth`. The next call may overwrite the array.
   */
  abstract speedsTask(tiles: readonly number[], minDepth: number, scale: number): Task<Float32Array>;

  /** Makes room for slots that were added. */
  protected abstract growToCapacity(): void;
  /**
   * Runs one tick of the flow and then the weather on some tiles, and marks those that change as dirty. Returns the
   * water that the weather added and took.
   */
  protected abstract flow(tiles: readonly number[], weather: Weather | null): Task<Required<Exchange>>;
  /** Runs the first pass of the sand's step on some tiles, and returns those whose sand moved. */
  protected abstract carry(tiles: readonly number[]): Task<number[]>;
  /** Runs the second pass, and returns the tiles that were given sand. */
  protected abstract settle(tiles: readonly number[]): Task<number[]>;
  protected abstract hashTile(tile: number): number;

  /** Copies the slots of the world, which is still all wall. So only its sky basins have a word that is not 0. */
  protected copySlots(): void {
    this.growToCapacity();
    this.slots.shape.set(this.firm.shape.subarray(0, this.firm.firstLink));
  }

  private writeSlot(slot: number, value: number, sand: number): void {
    const { firm, slots } = this;
    if (value !== KEEP_STATE) this.state[slot] = value;
    if (sand > 0) this.hasSand = true;
    if (this.hasSand && sand !== KEEP_STATE) this.sand[slot] = sand;
    slots.shape[slot] = this.hasSand ? bedSpan(firm.shape[slot], this.sand[slot]) : firm.shape[slot];
    slots.next[slot] = firm.next[slot];
    if (slot >= slots.firstTile && slot < slots.firstPair) this.versions.touch(slot - slots.firstTile);
  }

  private get movesSand(): boolean {
    return this.hasSand && this.settings.erosion > 0;
  }

  private *runTicks(count: number, tick: number, exchange: Exchange, sandExchange: Exchange): Task<void> {
    const rates = weatherRatesOf(this.settings);
    this.tick = tick;
    for (let i = 0; i < count; i++) {
      if (this.movesSand && this.tick % SAND_TICKS === 0) yield* this.moveSand(sandExchange);
      const awake = this.awakeTiles();
      if (this.movesSand) for (const tile of awake) this.stirred.add(tile);
      // A source that acts marks its tile dirty, so with none awake the sources too have nothing to do.
      if (awake.length === 0 && this.stirred.size === 0) return;
      this.state.fill(0, this.slots.firstTile, this.slots.firstPair);
      const { added, taken, soaked } = yield* this.flow(awake, rates && weatherAt(rates, this.tick + 1));
      exchange.added += added;
      exchange.taken += taken;
      if (soaked > 0) exchange.soaked = (exchange.soaked ?? 0) + soaked;
      this.tick++;
      if (this.pipes.length > 0) this.runPipes();
      this.feed(this.feeds, exchange);
      for (const tile of awake) if (this.isDirty(tile)) this.versions.touch(tile);
    }
  }

  private *moveSand(exchange: Exchange): Task<void> {
    const { stirred, feeds } = this;
    const changed = new Set(yield* this.carry(this.tilesThatMayLoseSand()));
    stirred.clear();
    const reached = new Set([...changed].flatMap((tile) => [tile, ...this.grid.tilesAround(tile)]));
    for (const tile of yield* this.settle([...reached])) changed.add(tile);
    for (let at = 0; at < feeds.length; at += FEED_WORDS)
      if (feedSand(this, feeds, at, exchange)) changed.add(feeds[at + 1]);
    for (const tile of changed) {
      markDirty(this, tile);
      this.versions.touch(tile);
    }
  }

  private sumOverBasins(amountIn: (basin: number) => number): number {
    const { next } = this.slots;
    let sum = 0;
    for (let column = 0; column < this.grid.columnCount; column++) {
      sum += amountIn(column);
      for (let basin = next[column]; basin !== END; basin = next[basin]) sum += amountIn(basin);
    }
    return sum;
  }

  private runPipes(): void {
    const { piped, versions } = this;
    piped.clear();
    runPipes(this, this.pipes, (machine, amount, fromTile, toTile) => {
      piped.set(machine, (piped.get(machine) ?? 0) + amount);
      versions.touch(fromTile);
      versions.touch(toTile);
    });
  }
}
