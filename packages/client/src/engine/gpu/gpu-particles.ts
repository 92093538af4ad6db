import { BURST_WORDS } from '@spillway/shared/particles/bursts';
import { PARTICLE_WORDS } from '@spillway/shared/particles/particle';
import { TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { Gpu, Resources } from './gpu';
import type { GpuWater } from './gpu-water';
import { ROW } from './shaders';

/** A ring of particles on the GPU, and the voxels that they collide with. */
export class GpuParticles {
  buffer: GPUBuffer;
  private readonly born: GPUBuffer;
  private readonly sprayParameters: GPUBuffer;
  private readonly occupancy: GPUTexture;
  private readonly occupancyView: GPUTextureView;

  constructor(
    private readonly gpu: Gpu,
    private readonly water: GpuWater,
    public count: number,
  ) {
    const { tilesX, tilesZ, layers } = water.slots.grid;
    this.buffer = gpu.buffer(count * PARTICLE_WORDS);
    this.born = gpu.buffer(1);
    this.sprayParameters = gpu.buffer(2);
    this.occupancy = gpu.device.createTexture({
      size: [tilesX * TILE, tilesZ * TILE, layers],
      dimension: '3d',
      format: 'r32uint',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    this.occupancyView = this.occupancy.createView();
  }

  resize(count: number): void {
    this.count = count;
    this.buffer = this.gpu.resize(this.buffer, count * PARTICLE_WORDS);
  }

  setChunk(index: number, words: Int32Array<ArrayBuffer>): void {
    const { grid } = this.water.slots;
    const column = Math.floor(index / grid.layers) * TILE_COLUMNS;
    const origin = [grid.xOf(column), grid.zOf(column), index % grid.layers];
    this.gpu.device.queue.writeTexture(
      { texture: this.occupancy, origin },
      words,
      { bytesPerRow: TILE * 4 },
      [TILE, TILE, 1],
    );
  }

  /** Throws spray from the first `tileCount` tiles of a list. */
  spray(seed: number, density: number, tiles: GPUBuffer, tileCount: number): void {
    const { gpu, sprayParameters } = this;
    gpu.write(sprayParameters, Int32Array.of(seed, density));
    gpu.run(
      gpu.bind('spray', { ...this.resources, spray: sprayParameters, tiles }, tileCount * TILE_COLUMNS),
    );
  }

  emit(words: Int32Array<ArrayBuffer>): void {
    if (words.length === 0) return;
    const { gpu } = this;
    const bursts = gpu.buffer(words);
    gpu.run(gpu.bind('bursts', { ...this.resources, bursts }, (words.length / BURST_WORDS) * ROW));
    bursts.destroy();
  }

  move(ticks: number): void {
    const dispatch = this.gpu.bind('motion', this.resources, this.count);
    this.gpu.run(...new Array<typeof dispatch>(ticks).fill(dispatch));
  }

  dispose(): void {
    for (const resource of [this.buffer, this.born, this.sprayParameters, this.occupancy]) resource.destroy();
  }

  private get resources(): Resources {
    return {
      ...this.water.resources,
      particles: this.buffer,
      born: this.born,
      occupancy: this.occupancyView,
    };
  }
}
