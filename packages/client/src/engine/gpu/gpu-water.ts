import { sandCoefficientsOf } from '@spillway/shared/sand/step/coefficients';
import { SAND_TICKS } from '@spillway/shared/sand/step/constants';
import type { Patch, WaterBackend } from '@spillway/shared/water/backend';
import { PIPE_WORDS } from '@spillway/shared/water/pipes';
import { DEFAULT_SETTINGS, type FlowSettings } from '@spillway/shared/water/settings';
import { grown, type SlotCounts, type Slots } from '@spillway/shared/water/slots';
import { bringsSand, FEED_WORDS } from '@spillway/shared/water/sources';
import { coefficientsOf, wordsOf } from '@spillway/shared/water/step/coefficients';
import { rimOf } from '@spillway/shared/water/step/rim';
import { weatherRatesOf } from '@spillway/shared/water/step/weather';
import { DIRECTIONS } from '@spillway/shared/world/grid';
import type { Dispatch, Gpu, Resources } from './gpu';
import { type PassName, WORKGROUP } from './shaders';

/** The buffers that grow with the slots. A step reads `state` and writes `after`, and then they swap. */
const SLOT_BUFFERS = ['shape', 'next', 'state', 'after', 'scratch', 'lists'] as const;
type SlotBuffer = (typeof SLOT_BUFFERS)[number];

/** The buffers that only a world with sand needs. Until it has some, each is one word long. */
const SAND_BUFFERS = ['sand', 'gains', 'firm'] as const;

/** The passes of a step: those that run in every tick, and those that come first when the sand is due. */
type Step = Record<'water' | 'sand', Dispatch[]>;

type Buffers = Record<
  SlotBuffer | (typeof SAND_BUFFERS)[number] | 'world' | 'edges' | 'rest' | 'sums',
  GPUBuffer
>;

/** Whether a world may have roofs or seams. Only then does a step take more than one pass. */
function hasIrregularTiles({ grid, capacity, firstPair }: SlotCounts): boolean {
  return capacity > firstPair || grid.globe !== null;
}

/** The words of each such buffer, as `state.wgsl` and `lists.wgsl` lay them out. Only roofs need outlets. */
export function lengthsOf(slots: SlotCounts): Record<SlotBuffer, number> {
  const { grid, capacity, firstPair } = slots;
  const outlets = capacity > firstPair ? DIRECTIONS * (grid.columnCount + (capacity - firstPair) / 2) : 0;
  return {
    shape: capacity,
    next: capacity,
    state: capacity + 1,
    after: capacity + 1,
    scratch: capacity + outlets,
    lists: hasIrregularTiles(slots) ? grid.columnCount + 2 * grid.tileCount : 1,
  };
}

/** The water and the sand on the GPU. Nothing but hashes is ever read back. */
export class GpuWater implements WaterBackend {
  sand: Int32Array<ArrayBuffer>;
  hasSand = false;
  private readonly buffers: Buffers;
  private feeds: GPUBuffer | null = null;
  private pipes: GPUBuffer | null = null;
  private settings: FlowSettings = DEFAULT_SETTINGS;
  private hasRestLevels = false;
  private isSpinning = false;
  private areListsStale = true;
  /** The passes of the coming step, and of the one after; null once they have to be bound again. */
  private steps: [Step, Step] | null = null;

  constructor(
    protected readonly gpu: Gpu,
    readonly slots: Slots,
    private readonly maySleep = true,
  ) {
    const { grid } = slots;
    const lengths = lengthsOf(slots);
    const seams = grid.edges.map((_, i) => Number(grid.isSeam(i >> 2, i & 3)));
    this.sand = new Int32Array(slots.capacity);
    this.buffers = {
      world: gpu.buffer(this.describeWorld()),
      edges: gpu.buffer(Int32Array.from([...grid.edges, ...grid.corners, ...seams])),
      rest: gpu.buffer((grid.globe ? 2 : 1) * grid.columnCount),
      sums: gpu.buffer(grid.tileCount),
      shape: gpu.buffer(slots.shape),
      next: gpu.buffer(slots.next),
      state: gpu.buffer(lengths.state),
      after: gpu.buffer(lengths.after),
      scratch: gpu.buffer(lengths.scratch),
      lists: gpu.buffer(lengths.lists),
      sand: gpu.buffer(1),
      gains: gpu.buffer(1),
      firm: gpu.buffer(1),
    };
  }

  /** The buffers for passes that read the water. They are valid until the next write or step. */
  get resources(): Readonly<Buffers> {
    return this.buffers;
  }

  configure(settings: FlowSettings): void {
    this.settings = settings;
    this.writeWorld();
    this.steps = null;
  }

  setRestLevels(rest: Int32Array<ArrayBuffer>): void {
    this.gpu.write(this.buffers.rest, rest);
    this.hasRestLevels = rest.some((level) => level !== 0);
    this.writeWorld();
  }

  setCoriolis(turns: Int32Array<ArrayBuffer>): void {
    this.gpu.write(this.buffers.rest, turns, this.slots.grid.columnCount);
    this.isSpinning = turns.some((turn) => turn !== 0);
    this.writeWorld();
  }

  write(patch: Patch): void {
    const { gpu, buffers, slots } = this;
    if (buffers.shape.size < slots.capacity * 4) {
      const lengths = lengthsOf(slots);
      for (const name of SLOT_BUFFERS) buffers[name] = gpu.resize(buffers[name], lengths[name]);
      if (this.hasSand)
        for (const name of SAND_BUFFERS) buffers[name] = gpu.resize(buffers[name], slots.capacity);
      this.sand = grown(this.sand, slots.capacity);
      this.writeWorld();
      this.steps = null;
    }
    if (patch.hasSand) this.beginSand();
    if (this.hasSand) patch.writeSand(this.sand);
    const records = gpu.buffer(patch.toRecords(slots));
    gpu.run(gpu.bind('patch', { ...buffers, records }, patch.slots.length));
    records.destroy();
    this.areListsStale = true;
  }

  setFeeds(feeds: Int32Array<ArrayBuffer>): void {
    if (bringsSand(feeds)) this.beginSand();
    this.feeds?.destroy();
    this.feeds = feeds.length > 0 ? this.gpu.buffer(feeds) : null;
    this.steps = null;
  }

  setPipes(pipes: Int32Array<ArrayBuffer>): void {
    this.pipes?.destroy();
    this.pipes = pipes.length > 0 ? this.gpu.buffer(pipes) : null;
    this.steps = null;
  }

  feed(words: Int32Array<ArrayBuffer>): void {
    if (words.length === 0) return;
    const feeds = this.gpu.buffer(words);
    this.gpu.run(this.bindFeeds('feeds', { ...this.buffers, after: this.buffers.state }, feeds));
    feeds.destroy();
  }

  dry(): void {
    const { gpu, buffers, slots } = this;
    gpu.submit((encoder) => encoder.clearBuffer(buffers.state));
    gpu.write(buffers.state, new Int32Array(slots.grid.tileCount).fill(1), slots.firstTile);
  }

  step(count: number, tick: number): void {
    const { buffers } = this;
    if (this.areListsStale && count > 0) this.updateLists();
    this.gpu.write(buffers.state, Int32Array.of(tick), buffers.shape.size / 4);
    const steps = (this.steps ??= this.bindSteps());
    this.gpu.run((pass) => {
      for (let i = 0; i < count; i++) {
        const { sand, water } = steps[i & 1];
        if ((tick + i) % SAND_TICKS === 0) for (const dispatch of sand) dispatch(pass);
        for (const dispatch of water) dispatch(pass);
      }
    });
    if (count % 2 === 0) return;
    [buffers.state, buffers.after] = [buffers.after, buffers.state];
    steps.reverse();
  }

  async hashTiles(): Promise<Uint32Array> {
    const { gpu, buffers } = this;
    gpu.submit((encoder) => encoder.clearBuffer(buffers.sums));
    gpu.run(gpu.bind('hash', buffers, this.slots.grid.columnCount));
    return new Uint32Array(await gpu.read(buffers.sums));
  }

  idle(): Promise<void> {
    return this.gpu.idle();
  }

  dispose(): void {
    for (const buffer of Object.values(this.buffers)) buffer.destroy();
    this.feeds?.destroy();
    this.pipes?.destroy();
  }

  private beginSand(): void {
    if (this.hasSand) return;
    const { gpu, buffers } = this;
    this.hasSand = true;
    for (const name of SAND_BUFFERS) buffers[name] = gpu.resize(buffers[name], buffers.shape.size / 4);
    gpu.submit((encoder) =>
      encoder.copyBufferToBuffer(buffers.shape, 0, buffers.firm, 0, buffers.shape.size),
    );
    this.steps = null;
  }

  /** Lists the columns with roofs or seams afresh, in the tiles that the writes since the last step woke. */
  private updateLists(): void {
    const { gpu, buffers, slots } = this;
    if (hasIrregularTiles(slots)) gpu.run(gpu.bind('list', buffers, slots.grid.tileCount * WORKGROUP));
    this.areListsStale = false;
  }

  /** The words of `World` in `shaders/lib/world.wgsl`. */
  private describeWorld(): Int32Array<ArrayBuffer> {
    const { grid, firstLink, firstTile, firstPair, capacity } = this.slots;
    const { tide, swell } = this.settings;
    const { rain, evaporation, soak } = weatherRatesOf(this.settings) ?? {
      rain: [0, 0],
      evaporation: [0, 0],
      soak: [],
    };
    const coefficients = coefficientsOf(this.settings);
    const { carrying, strengths } = sandCoefficientsOf(this.settings);
    return Int32Array.of(
      ...[...grid.size, grid.tilesX, firstLink, firstTile, firstPair, capacity],
      ...[
        Number(this.maySleep),
        this.hasRestLevels ? -1 : 0,
        Number(this.isSpinning),
        Number(hasIrregularTiles(this.slots)),
      ],
      ...[...rain, ...evaporation],
      ...[tide.range, tide.period, tide.phase, swell.height, swell.period, swell.phase],
      ...[...wordsOf(coefficients), carrying, 0, 0, 0],
      ...coefficients.friction.flatMap((logarithm, kind) => [logarithm, ...(soak.at(kind) ?? [0, 0]), 0]),
      ...rimOf(grid, this.settings),
      ...strengths.flatMap((strength) => [...strength, 0]),
    );
  }

  private writeWorld(): void {
    this.gpu.write(this.buffers.world, this.describeWorld());
  }

  private bindSteps(): [Step, Step] {
    const { gpu, buffers, feeds, pipes, settings } = this;
    const { grid } = this.slots;
    const overTiles: PassName[] = hasIrregularTiles(this.slots)
      ? ['transfer', 'step-open', 'move', 'accelerate']
      : ['step-open'];
    const hasWeather = weatherRatesOf(settings) !== null;
    const bindWater = (resources: Resources): Dispatch[] => [
      ...overTiles.map((name) => gpu.bind(name, resources, grid.tileCount * WORKGROUP)),
      ...(hasWeather ? [gpu.bind('weather', resources, grid.columnCount)] : []),
      ...(pipes ? [gpu.bind('pipes', { ...resources, pipes }, pipes.size / (4 * PIPE_WORDS))] : []),
      ...(feeds ? [this.bindFeeds('feeds', resources, feeds)] : []),
    ];
    const bindSand = (resources: Resources): Dispatch[] => [
      gpu.bind('carry', resources, grid.columnCount),
      gpu.bind('settle', resources, grid.columnCount),
      ...(feeds ? [this.bindFeeds('feed-sand', resources, feeds)] : []),
    ];
    const bind = (resources: Resources): Step => ({
      water: bindWater(resources),
      sand: this.hasSand && settings.erosion > 0 ? bindSand(resources) : [],
    });
    return [bind(buffers), bind({ ...buffers, state: buffers.after, after: buffers.state })];
  }

  private bindFeeds(pass: PassName, resources: Resources, feeds: GPUBuffer): Dispatch {
    return this.gpu.bind(pass, { ...resources, feeds }, feeds.size / (4 * FEED_WORDS));
  }
}
