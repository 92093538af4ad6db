import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Graphics } from '../graphics';

/** Frame times are judged in windows of this length. */
const WINDOW_MS = 1500;
/** Frames under `SMOOTH_MS` keep up with a 60 Hz screen. Frames over `SLOW_MS` miss every other refresh. */
const SMOOTH_MS = 18.5;
const SLOW_MS = 27;
/** A worker is overloaded if it misses more than this share of the ticks. A higher count is tried again after a while. */
const MAX_MISSED_SHARE = 0.08;
const RETRY_MS = 60_000;

/**
 * How many particles this machine can afford. The count doubles while frames are on time, and halves when they are
 * late, or when the water's worker has no time for a picture at every tick.
 */
export class ParticleBudget {
  count: number;
  private measured = { ms: 0, frames: 0, missedTicks: 0 };
  private holdMs = 0;

  constructor(
    private readonly min: number,
    private max: number,
    first = Math.max(min, max / 8),
  ) {
    this.count = first;
  }

  static for({ backend, software, quality }: Graphics): ParticleBudget {
    if (software) return quality.plain ? new ParticleBudget(4096, 4096) : new ParticleBudget(32_768, 32_768);
    // With WebGL2 the water's worker moves the particles.
    return backend === 'WebGPU' ? new ParticleBudget(8192, 1 << 20) : new ParticleBudget(2048, 16_384, 8192);
  }

  /** Whether the engine has lately been too slow for a picture at every tick. A fixed budget never says so. */
  get isPressed(): boolean {
    return this.holdMs > 0 && this.min < this.max;
  }

  /** Takes a number of ticks that got no picture because the engine was still busy. */
  recordMissed(ticks: number): void {
    this.measured.missedTicks += ticks;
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
    const isOverloaded = measured.missedTicks > (MAX_MISSED_SHARE * TICKS_PER_SECOND * measured.ms) / 1000;
    this.holdMs = isOverloaded ? RETRY_MS : this.holdMs - measured.ms;
    const factor = isOverloaded ? 1 / 2 : meanMs < SMOOTH_MS && !this.isPressed ? 2 : 1;
    this.count = Math.max(this.min, Math.min(factor * this.count, this.max, wanted));
    this.measured = { ms: 0, frames: 0, missedTicks: 0 };
  }
}
