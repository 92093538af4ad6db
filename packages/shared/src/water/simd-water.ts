import { COVER_DEPTH, GRASS, GRASS_KIND, SAND_KIND } from '../sand/layer';
import type { Task } from '../task';
import type { Patch } from './backend';
import { batchesOf } from './batches';
import { CpuWater } from './cpu-water';
import { CARRY_PASS, FIRST_FLOW_PASS, RESULT_WORDS, SETTLE_PASS, SPEED_PASS } from './simd/constants';
import type { Kernels } from './simd/kernels';
import { type Arrays, kernelsFor, layOut } from './simd/memory';
import { type PassRunner, runnerOn, type TileThreads } from './simd/tile-threads';
import type { Slots } from './slots';
import type { Exchange } from './sources';
import { wordsOf } from './step/coefficients';
import { ditherAt } from './step/transfer';
import type { Weather } from './step/weather';
import { ONE } from './units';

/** The tiles of open water in a batch. The slowest pass takes about a quarter of a millisecond for them. */
const BATCH_TILES = 4;
/** The arrays that go along when the water moves to another memory. */
const KEPT_ARRAYS = ['state', 'crossed', 'shape', 'next', 'status', 'rest', 'coriolis'] as const;

interface Instance {
  arrays: Arrays;
  kernels: Kernels;
  runner: PassRunner;
  threadCount: number;
  /** Whether `arrays.firm` has the world's firm spans. Only sand that moves needs them. */
  hasFirm: boolean;
}

function instantiate(slots: Slots, threads: TileThreads | undefined, wantsHelp: boolean): Instance {
  const threadCount = threads?.countFor(slots.capacity, wantsHelp) ?? 1;
  const { memory, arrays } = layOut(slots, threadCount);
  const kernels = kernelsFor(memory, 0);
  const runner = threads?.attach(memory, kernels) ?? runnerOn(kernels);
  return { arrays, kernels, runner, threadCount, hasFirm: false };
}

/** The water in WebAssembly, as the server and a page without WebGPU run it. */
export class SimdWater extends CpuWater {
  private instance: Instance;
  private hasRestLevels = false;
  private hasTurns = false;
  private wantsHelp = false;

  constructor(
    slots: Slots,
    private readonly threads?: TileThreads,
  ) {
    super(slots);
    this.instance = instantiate(slots, threads, this.wantsHelp);
    this.copySlots();
  }

  override setRestLevels(rest: Int32Array): void {
    super.setRestLevels(rest);
    this.hasRestLevels = rest.some((level) => level !== 0);
  }

  override setCoriolis(turns: Int32Array): void {
    super.setCoriolis(turns);
    this.hasTurns = turns.some((turn) => turn !== 0);
  }

  override askForHelp(): void {
    this.wantsHelp = true;
    const { instance, threads, firm } = this;
    if (!threads || threads.countFor(firm.capacity, true) === instance.threadCount) return;
    this.moveToNewMemory();
    this.viewArrays();
  }

  override write(patch: Patch): void {
    const { firstPair, next } = this.slots;
    const relinks = patch.slots.some((slot) => slot >= firstPair || next[slot] !== this.firm.next[slot]);
    super.write(patch);
    const { arrays, hasFirm } = this.instance;
    if (relinks) arrays.listIndex.fill(0);
    if (hasFirm) for (const slot of patch.slots) arrays.firm[slot] = this.firm.shape[slot];
  }

  *speedsTask(tiles: readonly number[], minDepth: number, scale: number): Task<Float32Array> {
    const { arrays, runner } = this.instance;
    this.setParameters(null, [minDepth, ...new Int32Array(Float64Array.of(scale).buffer)]);
    yield* runner.run(SPEED_PASS, batchesOf(this.slots, tiles, BATCH_TILES));
    return new Float32Array(arrays.speeds.buffer, arrays.speeds.byteOffset, arrays.speeds.length);
  }

  protected growToCapacity(): void {
    const { capacity } = this.firm;
    if (capacity === this.state.length) return;
    if (capacity > this.instance.arrays.state.length) this.moveToNewMemory();
    this.viewArrays();
  }

  protected *flow(tiles: readonly number[], weather: Weather | null): Task<Required<Exchange>> {
    const { arrays, kernels, runner } = this.instance;
    this.setParameters(weather);
    const batches = batchesOf(this.slots, tiles, BATCH_TILES);
    for (let pass = FIRST_FLOW_PASS; pass < kernels.passCount(); pass++) yield* runner.run(pass, batches);
    return sumExchange(arrays.results, weather ? tiles : []);
  }

  protected carry(tiles: readonly number[]): Task<number[]> {
    this.setParameters(null);
    return this.runSandPass(CARRY_PASS, tiles);
  }

  protected settle(tiles: readonly number[]): Task<number[]> {
    if (!this.instance.hasFirm) this.copyFirmBasins();
    return this.runSandPass(SETTLE_PASS, tiles);
  }

  protected hashTile(tile: number): number {
    return this.instance.kernels.hashTile(tile, this.hasSand) >>> 0;
  }

  private *runSandPass(pass: number, tiles: readonly number[]): Task<number[]> {
    const { arrays, runner } = this.instance;
    yield* runner.run(pass, batchesOf(this.slots, tiles, BATCH_TILES));
    return tiles.filter((tile) => arrays.results[tile * RESULT_WORDS] !== 0);
  }

  /** Writes the words that `loadParameters` in `wasm/index.ts` reads. A table's length comes before it. */
  private setParameters(weather: Weather | null, speedScale = [0, 0, 0]): void {
    const { coefficients, sandCoefficients, instance } = this;
    const { friction } = coefficients;
    const words = [ditherAt(this.tick), this.slots.grid.size[1] * ONE];
    words.push(Number(this.hasRestLevels), Number(this.hasTurns));
    words.push(...wordsOf(coefficients), friction.length, ...friction, ...speedScale, ...this.rim);
    words.push(COVER_DEPTH, GRASS, GRASS_KIND, SAND_KIND);
    words.push(sandCoefficients.carrying, sandCoefficients.strengths.length);
    for (const strength of sandCoefficients.strengths) words.push(...strength);
    words.push(Number(weather !== null));
    if (weather) {
      const { rain, evaporation, isDrizzling, soak } = weather;
      words.push(rain, evaporation, Number(isDrizzling), soak.length, ...soak);
    }
    instance.arrays.parameters.set(words);
    instance.kernels.loadParameters();
  }

  private copyFirmBasins(): void {
    const { shape, firstLink, firstPair } = this.firm;
    this.instance.arrays.firm.set(shape.subarray(0, firstLink));
    this.instance.arrays.firm.set(shape.subarray(firstPair), firstPair);
    this.instance.hasFirm = true;
  }

  private viewArrays(): void {
    const [{ arrays }, { capacity }] = [this.instance, this.firm];
    for (const name of ['state', 'crossed', 'sand', 'gains'] as const)
      this[name] = arrays[name].subarray(0, capacity);
    for (const name of ['shape', 'next'] as const) this.slots[name] = arrays[name].subarray(0, capacity);
    this.rest = arrays.rest;
    this.coriolis = arrays.coriolis;
  }

  private moveToNewMemory(): void {
    const { arrays } = this.instance;
    this.instance = instantiate(this.firm, this.threads, this.wantsHelp);
    // Memory that is never written costs nothing, so arrays that are all 0 are not copied.
    for (const name of this.hasSand ? ([...KEPT_ARRAYS, 'sand'] as const) : KEPT_ARRAYS)
      this.instance.arrays[name].set(arrays[name].subarray(0, this.state.length));
  }
}

/** Adds up what `applyWeather` in `wasm/weather.ts` left for some tiles. */
function sumExchange(results: Int32Array, tiles: readonly number[]): Required<Exchange> {
  let [added, taken, soaked] = [0, 0, 0];
  for (const tile of tiles) {
    added += results[tile * RESULT_WORDS];
    taken += results[tile * RESULT_WORDS + 1];
    soaked += Math.max(0, results[tile * RESULT_WORDS + 2]);
  }
  return { added, taken, soaked };
}
