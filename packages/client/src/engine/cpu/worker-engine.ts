import type { Patch } from '@spillway/shared/water/backend';
import { PlainWater } from '@spillway/shared/water/plain-water';
import type { FlowSettings } from '@spillway/shared/water/settings';
import { grown, type Slots } from '@spillway/shared/water/slots';
import { bringsSand } from '@spillway/shared/water/sources';
import type { TileVersions } from '@spillway/shared/world/tile-cache';
import { type Remote, transfer } from 'comlink';
import { DataTexture, IntType, RGBAIntegerFormat, type Texture } from 'three/webgpu';
import { type Endpoint, serveOnPage, WorkerClient } from '../../workers/worker-client';
import type { CpuEngine } from './cpu-engine';
import type { Animation, Engine } from '../engine';
import { EngineApi } from './engine-api';
import { RowTexture } from './row-texture';
import { SandFollower } from '../sand-follower';
import { ROW_WORDS, TEXTURE_WIDTH } from '../surface';
import { NO_TILES, tilesToDraw } from '../texels';

const TIMEOUT_SECONDS = 30;

/** Where an engine can run. */
export const HOSTS = {
  worker: () => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' }),
  // This host is for a page that only holds the water that the server sends. It needs neither a worker nor WebAssembly.
  page: () => serveOnPage(new EngineApi({ createWater: (slots) => new PlainWater(slots) })),
} satisfies Record<string, () => Endpoint>;

/** The engine for a page without WebGPU. It passes every call to a worker, and uploads what that sends back. */
export class WorkerEngine implements Engine {
  particles = textureOf(new Int32Array(ROW_WORDS));
  tracers = textureOf(new Int32Array(ROW_WORDS));
  tracerCount = 0;
  drawnTiles = NO_TILES;
  ready = true;
  sand: Int32Array<ArrayBuffer>;
  hasSand = false;
  private readonly sandFollower: SandFollower;
  private readonly surfaceTexture: RowTexture;
  private readonly sandTexture: RowTexture;
  private readonly client: WorkerClient<EngineApi>;
  /** Buffers that go back to the worker with the next animation. */
  private readonly spare: ArrayBuffer[] = [];

  constructor(
    gl: WebGL2RenderingContext,
    private readonly slots: Slots,
    host: () => Endpoint,
    private readonly onFailure: (cause: unknown) => void,
  ) {
    this.sand = new Int32Array(slots.capacity);
    this.sandFollower = new SandFollower(slots, this);
    this.surfaceTexture = new RowTexture(gl);
    this.sandTexture = new RowTexture(gl);
    this.client = new WorkerClient(host, TIMEOUT_SECONDS);
    void this.request((remote) => remote.start(slots.grid.size, slots.grid.faces));
  }

  get surface(): Texture {
    return this.surfaceTexture.texture;
  }

  get sandVersions(): TileVersions {
    return this.sandFollower.versions;
  }

  get sandSurface(): Texture {
    return this.sandTexture.texture;
  }

  configure(settings: FlowSettings): void {
    void this.call('configure', settings);
  }

  setCoriolis(turns: Int32Array<ArrayBuffer>): void {
    void this.call('setCoriolis', turns);
  }

  setRestLevels(rest: Int32Array<ArrayBuffer>): void {
    void this.call('setRestLevels', rest);
  }

  write(patch: Patch): void {
    this.sand = grown(this.sand, this.slots.capacity);
    this.hasSand ||= patch.hasSand;
    if (this.hasSand) patch.writeSand(this.sand);
    this.sandFollower.notePatch(patch);
    void this.call('write', patch.toRecords(this.slots), this.slots.capacity);
  }

  setFeeds(feeds: Int32Array<ArrayBuffer>): void {
    this.hasSand ||= bringsSand(feeds);
    void this.call('setFeeds', feeds);
  }

  setPipes(pipes: Int32Array<ArrayBuffer>): void {
    void this.call('setPipes', pipes);
  }

  feed(feeds: Int32Array<ArrayBuffer>): void {
    void this.call('feed', feeds);
  }

  dry(): void {
    void this.call('dry');
  }

  step(count: number, tick: number): void {
    void this.call('step', count, tick);
  }

  hashTiles(): Promise<Uint32Array> {
    return this.call('hashTiles');
  }

  async idle(): Promise<void> {
    await this.call('idle');
  }

  setChunk(index: number, words: Int32Array<ArrayBuffer>): void {
    void this.call('setChunk', index, words);
  }

  animate(animation: Animation): void {
    this.ready = false;
    void this.sandFollower.update(animation.ticks, animation.seen);
    void this.request(async (remote) => {
      const spare = this.spare.splice(0);
      const { height, rows, sandRows, texels, sandTexels, particles, tracers, tileFlags } =
        await remote.animate(animation, transfer(spare, spare));
      this.surfaceTexture.resize(height);
      this.surfaceTexture.write(rows, texels);
      this.spare.push(texels.buffer);
      if (sandTexels) {
        this.sandTexture.resize(height);
        this.sandTexture.write(sandRows, sandTexels);
        this.spare.push(sandTexels.buffer);
      }
      if (particles) this.particles = this.refill(this.particles, particles);
      if (tracers) this.tracers = this.refill(this.tracers, tracers);
      this.tracerCount = animation.tracerCount;
      this.drawnTiles = tilesToDraw(this.slots.grid, tileFlags);
      this.ready = true;
    });
  }

  readTexel(texel: number): Promise<Float32Array> {
    return this.call('readTexel', texel);
  }

  readSlots(slots: Int32Array<ArrayBuffer>): Promise<Int32Array> {
    return this.call('readSlots', slots);
  }

  readDissipation(tiles: Int32Array<ArrayBuffer>): Promise<Float32Array> {
    return this.call('readDissipation', tiles);
  }

  hashSand(): Promise<Int32Array> {
    return this.call('hashSand');
  }

  readSand(basins: Int32Array<ArrayBuffer>): Promise<Int32Array> {
    return this.call('readSand', basins);
  }

  dispose(): void {
    this.sandFollower.stop();
    this.client.dispose();
    this.surfaceTexture.dispose();
    this.sandTexture.dispose();
    this.particles.dispose();
    this.tracers.dispose();
  }

  private refill(texture: DataTexture, data: Int32Array): DataTexture {
    if (texture.image.height * ROW_WORDS !== data.length) {
      texture.dispose();
      return textureOf(data);
    }
    this.spare.push((texture.image.data as Int32Array<ArrayBuffer>).buffer);
    texture.image.data = data;
    texture.needsUpdate = true;
    return texture;
  }

  private call<Method extends keyof CpuEngine>(
    method: Method,
    ...args: Parameters<CpuEngine[Method]>
  ): Promise<ReturnType<CpuEngine[Method]>> {
    return this.request((remote) => remote.call(method, args) as Promise<ReturnType<CpuEngine[Method]>>);
  }

  /** After any error the water is no longer the server's. The failure is reported, and the request never settles. */
  private request<Result>(work: (remote: Remote<EngineApi>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve) => void this.client.call(work).then(resolve, this.onFailure));
  }
}

function textureOf(data: Int32Array): DataTexture {
  const texture = new DataTexture(data, TEXTURE_WIDTH, data.length / ROW_WORDS, RGBAIntegerFormat, IntType);
  texture.needsUpdate = true;
  return texture;
}
