import type { Patch, WaterBackend } from '@spillway/shared/water/backend';
import { DEFAULT_SETTINGS, type FlowSettings } from '@spillway/shared/water/settings';
import type { Slots } from '@spillway/shared/water/slots';
import { FEED_WORDS } from '@spillway/shared/water/sources';
import type { Dispatch, Gpu, Resources } from './gpu';
import { type PassName, WORKGROUP } from './shaders';

/** The buffers with a word for each slot. A step reads `state` and writes `after`, and then they swap. */
const SLOT_BUFFERS = ['shape', 'next', 'state', 'after', 'status'] as const;

/** The byte offset of `restMask` in the `World` of `shaders/lib/world.wgsl`, after what `configure` writes. */
const REST_MASK_OFFSET = 13 * 4;

type Buffers = Record<(typeof SLOT_BUFFERS)[number] | 'world' | 'edges' | 'rest' | 'sums', GPUBuffer>;

/** The water on the GPU. Nothing but hashes is ever read back. */
export class GpuWater implements WaterBackend {
  private readonly buffers: Buffers;
  private feeds: GPUBuffer | null = null;
  private hasWeather = false;
  /** The passes of the coming step, and of the one after; null once they have to be bound again. */
  private steps: [Dispatch[], Dispatch[]] | null = null;

  constructor(
    protected readonly gpu: Gpu,
    readonly slots: Slots,
    private readonly maySleep = true,
  ) {
    const { grid, capacity } = slots;
    this.buffers = {
      world: gpu.buffer(16),
      edges: gpu.buffer(grid.edges),
      rest: gpu.buffer(grid.columnCount),
      sums: gpu.buffer(grid.tileCount),
      shape: gpu.buffer(slots.shape),
      next: gpu.buffer(slots.next),
      state: gpu.buffer(capacity),
      after: gpu.buffer(capacity),
      status: gpu.buffer(capacity),
    };
    this.configure(DEFAULT_SETTINGS);
  }

  /** The buffers for passes that read the water. They are valid until the next write or step. */
  get resources(): Readonly<Buffers> {
    return this.buffers;
  }

  configure({ fluidity, threshold, inertia, rain, evaporation }: FlowSettings): void {
    const { grid, firstLink, firstTile, firstPair } = this.slots;
    const layout = [...grid.size, grid.tilesX, firstLink, firstTile, firstPair, Number(this.maySleep)];
    this.gpu.write(
      this.buffers.world,
      Int32Array.of(...layout, fluidity, threshold, inertia, rain, evaporation),
    );
    this.hasWeather = rain + evaporation > 0;
    this.steps = null;
  }

  setRestLevels(rest: Int32Array<ArrayBuffer>): void {
    const { gpu, buffers } = this;
    gpu.write(buffers.rest, rest);
    const mask = Int32Array.of(rest.some((level) => level !== 0) ? -1 : 0);
    gpu.device.queue.writeBuffer(buffers.world, REST_MASK_OFFSET, mask);
  }

  write(patch: Patch): void {
    const { gpu, buffers, slots } = this;
    if (buffers.state.size < slots.capacity * 4) {
      for (const name of SLOT_BUFFERS) buffers[name] = gpu.resize(buffers[name], slots.capacity);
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
    gpu.device.queue.writeBuffer(
      buffers.state,
      slots.firstTile * 4,
      new Int32Array(slots.grid.tileCount).fill(1),
    );
  }

  step(count: number, _tick: number): void {
    const { buffers } = this;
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

  private bindSteps(): [Dispatch[], Dispatch[]] {
    const { gpu, buffers, feeds } = this;
    const { grid, capacity, firstPair } = this.slots;
    const overTiles: PassName[] =
      capacity > firstPair ? ['prepare', 'sky-links', 'roofed-links'] : ['sky-links'];
    const bind = (resources: Resources): Dispatch[] => [
      ...overTiles.map((name) => gpu.bind(name, resources, grid.tileCount * WORKGROUP)),
      ...(this.hasWeather ? [gpu.bind('weather', resources, grid.columnCount)] : []),
      ...(feeds ? [this.bindFeeds(resources, feeds)] : []),
    ];
    return [bind(buffers), bind({ ...buffers, state: buffers.after, after: buffers.state })];
  }

  private bindFeeds(resources: Resources, feeds: GPUBuffer): Dispatch {
    return this.gpu.bind('feeds', { ...resources, feeds }, feeds.size / (4 * FEED_WORDS));
  }
}
