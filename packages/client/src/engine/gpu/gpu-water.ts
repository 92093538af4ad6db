import type { Patch, WaterBackend } from '@spillway/shared/water/backend';
import { DEFAULT_SETTINGS, type FlowSettings } from '@spillway/shared/water/settings';
import type { Slots } from '@spillway/shared/water/slots';
import { FEED_WORDS } from '@spillway/shared/water/sources';
import { coefficientsOf } from '@spillway/shared/water/step/coefficients';
import { rimOf } from '@spillway/shared/water/step/rim';
import { DIRECTIONS } from '@spillway/shared/world/grid';
import type { Dispatch, Gpu, Resources } from './gpu';
import { type PassName, WORKGROUP } from './shaders';

/** The buffers that grow with the slots. A step reads `state` and writes `after`, and then they swap. */
const SLOT_BUFFERS = ['shape', 'next', 'state', 'after', 'scratch'] as const;
type SlotBuffer = (typeof SLOT_BUFFERS)[number];

type Buffers = Record<SlotBuffer | 'world' | 'edges' | 'rest' | 'sums', GPUBuffer>;

/** The words of each such buffer, as `shaders/water/state.wgsl` lays them out. Only roofs need outlets. */
function lengthsOf({ grid, capacity, firstPair }: Slots): Record<SlotBuffer, number> {
  const outlets = capacity > firstPair ? DIRECTIONS * (grid.columnCount + (capacity - firstPair) / 2) : 0;
  return {
    shape: capacity,
    next: capacity,
    state: capacity + 1,
    after: capacity + 1,
    scratch: capacity + outlets,
  };
}

/** The water on the GPU. Nothing but hashes is ever read back. */
export class GpuWater implements WaterBackend {
  private readonly buffers: Buffers;
  private feeds: GPUBuffer | null = null;
  private settings: FlowSettings = DEFAULT_SETTINGS;
  private hasRestLevels = false;
  private isSpinning = false;
  /** The passes of the coming step, and of the one after; null once they have to be bound again. */
  private steps: [Dispatch[], Dispatch[]] | null = null;

  constructor(
    protected readonly gpu: Gpu,
    readonly slots: Slots,
    private readonly maySleep = true,
  ) {
    const { grid } = slots;
    const lengths = lengthsOf(slots);
    const seams = grid.edges.map((_, i) => Number(grid.isSeam(i >> 2, i & 3)));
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
      this.writeWorld();
      this.steps = null;
    }
    const records = gpu.buffer(patch.toRecords(slots));
    gpu.run(gpu.bind('patch', { ...buffers, records }, patch.slots.length));
    records.destroy();
  }

  setFeeds(feeds: Int32Array<ArrayBuffer>): void {
    this.feeds?.destroy();
    this.feeds = feeds.length > 0 ? this.gpu.buffer(feeds) : null;
    this.steps = null;
  }

  feed(words: Int32Array<ArrayBuffer>): void {
    if (words.length === 0) return;
    const feeds = this.gpu.buffer(words);
    this.gpu.run(this.bindFeeds({ ...this.buffers, after: this.buffers.state }, feeds));
    feeds.destroy();
  }

  dry(): void {
    const { gpu, buffers, slots } = this;
    gpu.submit((encoder) => encoder.clearBuffer(buffers.state));
    gpu.write(buffers.state, new Int32Array(slots.grid.tileCount).fill(1), slots.firstTile);
  }

  step(count: number, tick: number): void {
    const { buffers } = this;
    this.gpu.write(buffers.state, Int32Array.of(tick), buffers.shape.size / 4);
    const steps = (this.steps ??= this.bindSteps());
    this.gpu.run((pass) => {
      for (let i = 0; i < count; i++) for (const dispatch of steps[i & 1]) dispatch(pass);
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
  }

  private get hasIrregularTiles(): boolean {
    const { grid, capacity, firstPair } = this.slots;
    return capacity > firstPair || grid.globe !== null;
  }

  /** The words of `World` in `shaders/lib/world.wgsl`. */
  private describeWorld(): Int32Array<ArrayBuffer> {
    const { grid, firstLink, firstTile, firstPair, capacity } = this.slots;
    const { rain, evaporation, tide, swell } = this.settings;
    const { fluidity, threshold, inertia, deep, perFluidity, critical, cling, friction } = coefficientsOf(
      this.settings,
    );
    return Int32Array.of(
      ...[...grid.size, grid.tilesX, firstLink, firstTile, firstPair, capacity],
      ...[
        Number(this.maySleep),
        this.hasRestLevels ? -1 : 0,
        Number(this.isSpinning),
        Number(this.hasIrregularTiles),
      ],
      ...[rain, evaporation],
      ...[tide.range, tide.period, tide.phase, swell.height, swell.period, swell.phase],
      ...[fluidity, threshold, inertia, deep, perFluidity, critical, cling, 0],
      ...friction.flatMap((logarithm) => [logarithm, 0, 0, 0]),
      ...rimOf(grid, this.settings),
    );
  }

  private writeWorld(): void {
    this.gpu.write(this.buffers.world, this.describeWorld());
  }

  private bindSteps(): [Dispatch[], Dispatch[]] {
    const { gpu, buffers, feeds, settings } = this;
    const { grid } = this.slots;
    const overTiles: PassName[] = this.hasIrregularTiles
      ? ['transfer', 'step-open', 'move', 'accelerate']
      : ['step-open'];
    const hasWeather = settings.rain + settings.evaporation > 0;
    const bind = (resources: Resources): Dispatch[] => [
      ...overTiles.map((name) => gpu.bind(name, resources, grid.tileCount * WORKGROUP)),
      ...(hasWeather ? [gpu.bind('weather', resources, grid.columnCount)] : []),
      ...(feeds ? [this.bindFeeds(resources, feeds)] : []),
    ];
    return [bind(buffers), bind({ ...buffers, state: buffers.after, after: buffers.state })];
  }

  private bindFeeds(resources: Resources, feeds: GPUBuffer): Dispatch {
    return this.gpu.bind('feeds', { ...resources, feeds }, feeds.size / (4 * FEED_WORDS));
  }
}
