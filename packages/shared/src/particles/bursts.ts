/** Particles from a box, such as debris or a fountain's jet. Twin: `shaders/bursts.wgsl`. */
import { mix } from '../mix';
import type { Vec3 } from '../vector';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { jitter, MAX_LIFE, type ParticleRing } from './particle';

/** In voxels and seconds. Each spread is the most that a particle differs from the middle, by axis. */
export interface Burst {
  count: number;
  position: Vec3;
  positionSpread: Vec3;
  velocity: Vec3;
  velocitySpread: Vec3;
  seconds: number;
  traits: number;
}

export const BURST_WORDS = 16;

/** As both back ends read them: four vectors, each followed by one of count, life, traits and seed. */
export function packBursts(bursts: readonly Burst[], seed: number): Int32Array<ArrayBuffer> {
  const length = (v: Vec3): number[] => v.map((value) => value * ONE);
  const speed = (v: Vec3): number[] => v.map((value) => (value * ONE) / TICKS_PER_SECOND);
  return Int32Array.from(
    bursts.flatMap((burst, i) => [
      ...[...length(burst.position), burst.count],
      ...[...length(burst.positionSpread), Math.min(burst.seconds * TICKS_PER_SECOND, MAX_LIFE)],
      ...[...speed(burst.velocity), burst.traits],
      ...[...speed(burst.velocitySpread), mix(mix(seed) + i)],
    ]),
  );
}

export function emitBursts(ring: ParticleRing, words: Int32Array): void {
  for (let b = 0; b < words.length; b += BURST_WORDS) {
    const [count, life, traits, seed] = [words[b + 3], words[b + 7], words[b + 11], words[b + 15]];
    for (let i = 0; i < count; i++) {
      const dice = mix(seed + i);
      const value = (at: number): number => words[b + at] + jitter(dice, at, words[b + at + 4]);
      // Up to a quarter shorter, so that they do not all vanish at once.
      ring.spawn(
        [value(0), value(1), value(2)],
        [value(8), value(9), value(10)],
        life - ((life * (dice & 63)) >> 8),
        traits,
      );
    }
  }
}
