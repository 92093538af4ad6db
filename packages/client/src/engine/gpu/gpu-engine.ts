import { longestLife } from '@spillway/shared/particles/bursts';
import { SPRAY_LIFE } from '@spillway/shared/particles/spray';
import type { Patch } from '@spillway/shared/water/backend';
import type { Slots } from '@spillway/shared/water/slots';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { TileVersions } from '@spillway/shared/world/tile-cache';
import {
  ExternalTexture,
  FloatType,
  IntType,
  NearestFilter,
  RGBAFormat,
  RGBAIntegerFormat,
} from 'three/webgpu';
import type { Animation, Engine } from '../engine';
import { FOAM_WORDS } from '../foam';
import type { Gpu } from './gpu';
import { readDissipation } from './gpu-dissipation';
import { GpuParticles } from './gpu-particles';
import { GpuTracers } from './gpu-tracers';
import { GpuWater } from './gpu-water';
import { surfacePasses } from './shaders';
import { type Round, RoundRobin, turnsOf } from '../round-robin';
import { SandFollower } from '../sand-follower';
import { surfaceRows, TEXTURE_WIDTH } from '../surface';
import { NO_TILES, tilesToDraw } from '../texels';

const ROW_BYTES = TEXTURE_WIDTH * 16;
/** Drawing reads back which tiles are wet or sandy, a word each, and no more often than this. */
const WET_TILES_EVERY_TICKS = 5;

/** A texture of ours that three.js samples, filled without leaving the GPU. */
class BufferTexture {
  texture = new ExternalTexture();
  private source: GPUTexture | null = null;

  constructor(
    private readonly gpu: Gpu,
    private readonly format: 'rgba32float' | 'rgba32sint',
  ) {
    this.allocate(1);
  }

  copyFrom(buffer: GPUBuffer): void {
    const rows = buffer.size / ROW_BYTES;
    const texture = this.source?.height === rows ? this.source : this.allocate(rows);
    this.gpu.submit((encoder) =>
      encoder.copyBufferToTexture({ buffer, bytesPerRow: ROW_BYTES }, { texture }, [TEXTURE_WIDTH, rows]),
    );
  }

  /** A view that a pass can write to. */
  get view(): GPUTextureView {
    return (this.source as GPUTexture).createView();
  }

  dispose(): void {
    this.texture.dispose();
    this.source?.destroy();
  }

  private allocate(rows: number): GPUTexture {
    this.dispose();
    const usage =
      GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_DST;
    this.source = this.gpu.device.createTexture({ size: [TEXTURE_WIDTH, rows], format: this.format, usage });
    // three.js does not read the format from the GPUTexture.
    const kind =
      this.format === 'rgba32float'
        ? { format: RGBAFormat, type: FloatType }
        : { format: RGBAIntegerFormat, type: IntType };
    this.texture = Object.assign(new ExternalTexture(this.source), kind, {
      minFilter: NearestFilter,
      magFilter: NearestFilter,
    });
    return this.source;
  }
}

export class GpuEngine extends GpuWater implements Engine {
  drawnTiles = NO_TILES;
  tracerCount = 0;
  readonly ready = true;
  private readonly ring: GpuParticles;
  private readonly gpuTracers: GpuTracers;
  private readonly surfaceTexture: BufferTexture;
  private readonly sandTexture: BufferTexture;
  private readonly particleTexture: BufferTexture;
  private readonly tracerTexture: BufferTexture;
  private readonly roundRobin: RoundRobin;
  private readonly round: Record<'tiles' | 'turns' | 'priorityCount' | 'pace', GPUBuffer>;
  private readonly sandFollower: SandFollower;
  private readonly sandHashes: GPUBuffer;
  private readonly tileFlags: GPUBuffer;
  private readonly knownFlags: Int32Array;
  /** The tiles whose flags have been set since they were last read. */
  private updatedTiles = new Set<number>();
  private texels: GPUBuffer;
  private foam: GPUBuffer;
  private sandTexels: GPUBuffer;
  private nextMud: GPUBuffer;
  /** The ticks until the wet tiles are read again; Infinity while a read is under way. */
  private ticksToWetTiles = 0;
  /** The ticks until the last particle is dead. It starts at 1, so that the self-test runs their pass too. */
  private particleTicksLeft = 1;

  constructor(gpu: Gpu, slots: Slots) {
    super(gpu, slots);
    this.ring = new GpuParticles(gpu, this, TEXTURE_WIDTH);
    this.surfaceTexture = new BufferTexture(gpu, 'rgba32float');
    this.sandTexture = new BufferTexture(gpu, 'rgba32float');
    this.particleTexture = new BufferTexture(gpu, 'rgba32sint');
    this.gpuTracers = new GpuTracers(gpu, this);
    this.tracerTexture = new BufferTexture(gpu, 'rgba32sint');
    const { tileCount } = slots.grid;
    this.roundRobin = new RoundRobin(tileCount);
    this.round = {
      tiles: gpu.buffer(tileCount),
      turns: gpu.buffer(2 * tileCount),
      pace: gpu.buffer(1),
      priorityCount: gpu.buffer(1),
    };
    this.sandFollower = new SandFollower(slots, this);
    this.sandHashes = gpu.buffer(tileCount);
    this.tileFlags = gpu.buffer(tileCount);
    this.knownFlags = new Int32Array(tileCount);
    this.texels = gpu.buffer(4);
    this.foam = gpu.buffer(FOAM_WORDS);
    this.sandTexels = gpu.buffer(4);
    this.nextMud = gpu.buffer(1);
  }

  get surface(): ExternalTexture {
    return this.surfaceTexture.texture;
  }

  get sandSurface(): ExternalTexture {
    return this.sandTexture.texture;
  }

  get particles(): ExternalTexture {
    return this.particleTexture.texture;
  }

  get tracers(): ExternalTexture {
    return this.tracerTexture.texture;
  }

  get sandVersions(): TileVersions {
    return this.sandFollower.versions;
  }

  override write(patch: Patch): void {
    super.write(patch);
    this.sandFollower.notePatch(patch);
  }

  setChunk(index: number, words: Int32Array<ArrayBuffer>): void {
    this.ring.setChunk(index, words);
  }

  animate(animation: Animation): void {
    const { ticks, seed, sprayDensity, bursts, particleCount, seen } = animation;
    const { ring } = this;
    const round = this.roundRobin.next(seen, ticks);
    this.updateSurface(round, animation.steps / ticks);
    if ((this.ticksToWetTiles -= ticks) <= 0) void this.readWetTiles();
    void this.sandFollower.update(ticks, seen);
    if (ring.count !== particleCount) ring.resize(particleCount);
    const sprays = sprayDensity > 0 && round.priorityCount > 0;
    if (sprays) ring.spray(seed, sprayDensity, this.round.tiles, round.priorityCount);
    ring.emit(bursts);
    // A software GPU takes nearly as long over dead particles as over living ones.
    const ticksLeft = Math.max(this.particleTicksLeft, sprays ? SPRAY_LIFE : 0, longestLife(bursts));
    if (ticksLeft > 0) ring.move(ticks);
    this.particleTicksLeft = ticksLeft - ticks;
    this.particleTexture.copyFrom(ring.buffer);
    this.animateTracers(animation);
  }

  async readTexel(texel: number): Promise<Float32Array> {
    // A basin that was made since the last animation may lie past the end.
    return new Float32Array(
      texel * 16 < this.texels.size ? await this.gpu.read(this.texels, texel * 16, 16) : new ArrayBuffer(16),
    );
  }

  readSlots(slots: Int32Array<ArrayBuffer>): Promise<Int32Array> {
    return this.gather(this.resources.state, slots);
  }

  readSand(basins: Int32Array<ArrayBuffer>): Promise<Int32Array> {
    return this.gather(this.resources.sand, basins);
  }

  readDissipation(tiles: Int32Array<ArrayBuffer>): Promise<Float32Array> {
    return readDissipation(this.gpu, this.resources, tiles);
  }

  async hashSand(): Promise<Int32Array> {
    const { gpu, sandHashes: sums } = this;
    gpu.submit((encoder) => encoder.clearBuffer(sums));
    gpu.run(gpu.bind('sand-hash', { ...this.resources, sums }, this.slots.grid.columnCount));
    return new Int32Array(await gpu.read(sums));
  }

  override dispose(): void {
    this.sandFollower.stop();
    for (const part of [
      this.ring,
      this.surfaceTexture,
      this.sandTexture,
      this.particleTexture,
      this.gpuTracers,
      this.tracerTexture,
    ])
      part.dispose();
    for (const buffer of [
      ...Object.values(this.round),
      this.sandHashes,
      this.tileFlags,
      this.texels,
      this.foam,
      this.sandTexels,
      this.nextMud,
    ])
      buffer.destroy();
    super.dispose();
  }

  private async gather(source: GPUBuffer, slots: Int32Array<ArrayBuffer>): Promise<Int32Array> {
    const { gpu } = this;
    const words = gpu.buffer(slots);
    gpu.run(gpu.bind('gather', { source, words }, slots.length));
    const reading = gpu.read(words);
    words.destroy();
    return new Int32Array(await reading);
  }

  private updateSurface({ tiles, ticks, priorityCount }: Round, pace: number): void {
    const { gpu, slots, round, surfaceTexture } = this;
    const bytes = surfaceRows(slots) * ROW_BYTES;
    if (this.texels.size !== bytes) {
      this.texels = gpu.resize(this.texels, bytes / 4);
      this.foam = gpu.resize(this.foam, (bytes / 16) * FOAM_WORDS);
      surfaceTexture.copyFrom(this.texels);
    }
    if (this.hasSand && this.sandTexels.size !== bytes) {
      this.sandTexels = gpu.resize(this.sandTexels, bytes / 4);
      this.nextMud = gpu.resize(this.nextMud, bytes / 16);
      this.sandTexture.copyFrom(this.sandTexels);
    }
    gpu.write(round.tiles, tiles);
    gpu.write(round.turns, turnsOf({ tiles, ticks }));
    gpu.write(round.pace, Float32Array.of(pace));
    gpu.write(round.priorityCount, Int32Array.of(priorityCount));
    const outputs = { texels: this.texels, surfaceTexture: surfaceTexture.view, tileFlags: this.tileFlags };
    const sand = { sandTexels: this.sandTexels, nextMud: this.nextMud, sandTexture: this.sandTexture.view };
    const resources = { ...this.resources, ...round, ...outputs, ...sand, foam: this.foam };
    gpu.run(
      ...surfacePasses(this.hasSand).map((pass) => gpu.bind(pass, resources, tiles.length * TILE_COLUMNS)),
    );
    for (const tile of tiles) this.updatedTiles.add(tile);
  }

  private animateTracers({ steps, tracerCount, newTracers }: Animation): void {
    const { gpuTracers } = this;
    this.tracerCount = tracerCount;
    if (tracerCount === 0) return;
    gpuTracers.write(tracerCount, newTracers);
    if (steps > 0) gpuTracers.move(steps);
    this.tracerTexture.copyFrom(gpuTracers.buffer);
  }

  private async readWetTiles(): Promise<void> {
    const { gpu, tileFlags, knownFlags, updatedTiles } = this;
    this.updatedTiles = new Set();
    this.ticksToWetTiles = Infinity;
    const reading = gpu.read(tileFlags);
    gpu.submit((encoder) => encoder.clearBuffer(tileFlags));
    const flags = new Int32Array(await reading);
    for (const tile of updatedTiles) knownFlags[tile] = flags[tile];
    this.drawnTiles = tilesToDraw(this.slots.grid, knownFlags);
    this.ticksToWetTiles = WET_TILES_EVERY_TICKS;
  }
}
