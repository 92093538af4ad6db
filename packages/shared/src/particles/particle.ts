/**
 * A particle is eight integers: position, life, velocity and traits. Lengths are in 1/65536 voxel and times in
 * ticks. Particles are decoration: nothing in a world's state depends on them.
 * Twin: `shaders/particles/particle.wgsl`.
 */
import { mix } from '../mix';
import type { Vec3 } from '../vector';
import { ONE } from '../water/units';

export const PARTICLE_WORDS = 8;
/** The word that holds how many ticks a particle has left. One with none is dead. */
export const LIFE = 3;
export const VELOCITY = 4;
export const TRAITS = 7;

/** Substeps in a tick, a power of two. Each moves less than a voxel, so no wall is skipped. */
export const SUBSTEPS = 4;
/** The speed limit along each axis, which keeps a substep under a voxel. */
export const TOP_SPEED = (SUBSTEPS * 15 * ONE) / 16;
/** The speed that a falling particle gains in a tick: g·dt². */
export const GRAVITY = 714;
export const MAX_LIFE = 300;

export const COLLISION_MODES = ['stop', 'slide', 'follow'] as const;
export type CollisionMode = (typeof COLLISION_MODES)[number];

export const LOOKS = ['water', 'grit', 'rain'] as const;

/** Packs a particle's traits. `bounce` is the share of its speed that it keeps, reversed, in a hit: 0 to 15/16. */
export function traitsOf(
  rgb: number,
  mode: CollisionMode,
  bounce: number,
  look: (typeof LOOKS)[number],
): number {
  const sixteenths = Math.min(15, Math.round(bounce * 16));
  return rgb | (sixteenths << 24) | (COLLISION_MODES.indexOf(mode) << 28) | (LOOKS.indexOf(look) << 30);
}

/** The nth of a seed's random numbers, from −range up to range. */
export function jitter(seed: number, nth: number, range: number): number {
  return ((mix(seed + nth) >>> 24) - 128) * (range >> 7);
}

/** A ring of particles, in which a new one takes the place of the oldest. */
export class ParticleRing {
  readonly words: Int32Array<ArrayBuffer>;
  private born = 0;

  constructor(readonly count: number) {
    this.words = new Int32Array(count * PARTICLE_WORDS);
  }

  spawn(position: Vec3, velocity: Vec3, life: number, traits: number): void {
    const { words } = this;
    const at = this.born * PARTICLE_WORDS;
    for (let axis = 0; axis < 3; axis++) {
      words[at + axis] = position[axis];
      words[at + VELOCITY + axis] = velocity[axis];
    }
    words[at + LIFE] = life;
    words[at + TRAITS] = traits;
    this.born = (this.born + 1) % this.count;
  }
}
