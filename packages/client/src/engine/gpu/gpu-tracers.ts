import { PARTICLE_WORDS } from '@spillway/shared/particles/particle';
import type { NewTracers } from '../engine';
import type { Gpu } from './gpu';
import type { GpuWater } from './gpu-water';

/** The dye and the floats on the GPU. */
export class GpuTracers {
  buffer: GPUBuffer;
  private count = 1;
  private readonly ticks: GPUBuffer;

  constructor(
    private readonly gpu: Gpu,
    private readonly water: GpuWater,
  ) {
    this.buffer = gpu.buffer(this.count * PARTICLE_WORDS);
    this.ticks = gpu.buffer(1);
  }

  /** Keeps `count` places, and puts new tracers in some of them. */
  write(count: number, newTracers: readonly NewTracers[]): void {
    const { gpu } = this;
    if (count !== this.count) this.buffer = gpu.resize(this.buffer, count * PARTICLE_WORDS);
    this.count = count;
    for (const { first, words } of newTracers)
      gpu.device.queue.writeBuffer(this.buffer, first * PARTICLE_WORDS * 4, words);
  }

  move(steps: number): void {
    const { gpu, ticks } = this;
    gpu.write(ticks, Int32Array.of(steps));
    gpu.run(gpu.bind('tracers', { ...this.water.resources, particles: this.buffer, ticks }, this.count));
  }

  dispose(): void {
    this.buffer.destroy();
    this.ticks.destroy();
  }
}
