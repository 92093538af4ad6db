import type { Graphics } from '../graphics';

/** Frames are judged in spells of this long. */
const SPELL_MS = 1500;
/** A 60 Hz screen that is kept up with, and one that misses every other frame. */
const SMOOTH_MS = 18.5;
const LABOURED_MS = 27;

/** How many particles this machine carries: twice as many while frames come on time, and half when they do not. */
export class ParticleBudget {
  count: number;
  private spell = { ms: 0, frames: 0 };

  constructor(
    private readonly least: number,
    private most: number,
  ) {
    this.count = Math.max(least, most / 8);
  }

  static for({ backend, software, quality }: Graphics): ParticleBudget {
    if (software) return quality.plain ? new ParticleBudget(4096, 4096) : new ParticleBudget(32_768, 32_768);
    // The worker moves them on the core that it steps the water on, where frame times tell nothing.
    return backend === 'WebGPU' ? new ParticleBudget(8192, 1 << 20) : new ParticleBudget(8192, 16_384);
  }

  /** `wanted` is the most that the scene has a use for. */
  record(frameMs: number, wanted: number): void {
    // A tab that was hidden says nothing about the GPU.
    if (frameMs > SPELL_MS) return;
    const { spell } = this;
    spell.ms += frameMs;
    spell.frames++;
    if (spell.ms < SPELL_MS) return;
    const meanMs = spell.ms / spell.frames;
    // A count that was too many is not tried again, or the picture would stutter every few seconds.
    if (meanMs > LABOURED_MS) this.most = this.count / 2;
    this.count = Math.max(
      this.least,
      Math.min(meanMs < SMOOTH_MS ? 2 * this.count : this.count, this.most, wanted),
    );
    this.spell = { ms: 0, frames: 0 };
  }
}
