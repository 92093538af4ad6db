/** Particles from a box, such as debris or a fountain's jet. Twin: `shaders/particles/bursts.wgsl`. */
import { mix } from '../mix';
import type { Vec3 } from '../vector';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import { jitter, MAX_LIFE, type ParticleRing } from './particle';

/** Units are voxels and seconds. A spread is how far a particle may differ from the middle, on each axis. */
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

/** Packs bursts for both back ends: four vectors, followed in turn by count, life, traits and seed. */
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

/** The most ticks that a particle of these packed bursts lives. */
export function longestLife(words: Int32Array): number {
  let longest = 0;
  for (let at = 0; at < words.length; at += BURST_WORDS) longest = Math.max(longest, words[at + 7]);
  return longest;
}

export function emitBursts(ring: ParticleRing, words: Int32Array): void {
  for (let at = 0; at < words.length; at += BURST_WORDS) {
    const burst = words.subarray(at, at + BURST_WORDS);
    const count = burst[3];
    for (let i = 0; i < count; i++) emitParticle(ring, burst, i);
  }
}

function emitParticle(ring: ParticleRing, burst: Int32Array, index: number): void {
  const [life, traits, seed] = [burst[7], burst[11], burst[15]];
  const random = mix(seed + index);
  // The spread of each word is four words after it.
  const scatter = (at: number): number => burst[at] + jitter(random, at, burst[at + 4]);
  // A life is up to a quarter shorter than the burst's, so that the particles do not all vanish at once.
  ring.spawn(
    [scatter(0), scatter(1), scatter(2)],
    [scatter(8), scatter(9), scatter(10)],
    life - ((life * (random & 63)) >> 8),
    traits,
  );
}
