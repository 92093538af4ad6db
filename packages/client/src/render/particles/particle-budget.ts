import type { Graphics } from '../graphics';

/** Frame times are judged in windows of this length. */
const WINDOW_MS = 1500;
/** Frames under `SMOOTH_MS` keep up with a 60 Hz screen. Frames over `SLOW_MS` miss every other refresh. */
const SMOOTH_MS = 18.5;
const SLOW_MS = 27;

/**
 * How many particles this machine can afford. The count doubles while frames are on time, and halves when they are
 * late.
 */
export class ParticleBudget {
  count: number;
  private measured = { ms: 0, frames: 0 };

  constructor(
    private readonly min: number,
    private max: number,
  ) {
    this.count = Math.max(min, max / 8);
  }

  static for({ backend, software, quality }: Graphics): ParticleBudget {
    if (software) return quality.plain ? new ParticleBudget(4096, 4096) : new ParticleBudget(32_768, 32_768);
    // With WebGL2 the water's worker moves the particles, and frame times say nothing about its load.
    return backend === 'WebGPU' ? new ParticleBudget(8192, 1 << 20) : new ParticleBudget(8192, 16_384);
  }

  /** Takes the time of a rendered frame. `wanted` is the most particles that the scene has a use for. */
  record(frameMs: number, wanted: number): void {
    // A tab that was hidden says nothing about the GPU.
    if (frameMs > WINDOW_MS) return;
    const { measured } = this;
    measured.ms += frameMs;
    measured.frames++;
    if (measured.ms < WINDOW_MS) return;
    const meanMs = measured.ms / measured.frames;
    // A count that was too high is not tried again, or the picture would stutter every few seconds.
    if (meanMs > SLOW_MS) this.max = this.count / 2;
    this.count = Math.max(
      this.min,
      Math.min(meanMs < SMOOTH_MS ? 2 * this.count : this.count, this.max, wanted),
    );
    this.measured = { ms: 0, frames: 0 };
  }
}
