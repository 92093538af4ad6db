/** How loud, how bright and from which side a listener hears things. Positions are in the space that is drawn. */
import { clamp, dot, type Vec3 } from '@spillway/shared/vector';
import type { LoopName } from './synthesis/loops';

export interface Listener {
  position: Vec3;
  /** Unit vectors. */
  right: Vec3;
  forward: Vec3;
}

const WATER_LOOPS = ['trickle', 'stream', 'roar', 'surf'] as const satisfies LoopName[];

/** A power, as `dissipation.ts` counts it, for each of the water's loops. */
export type Powers = number[];

export interface WaterSource {
  position: Vec3;
  powers: Powers;
}

/** Each loop can play from the left, the middle and the right. */
export const SIDES = [-1, 0, 1] as const;

/** How one loop should now sound from one side. */
export interface VoiceLevel {
  loop: LoopName;
  side: (typeof SIDES)[number];
  gain: number;
  cutoffHertz: number;
}

/** How a single event should sound. `pan` runs from −1 at the left to 1 at the right. */
export interface Placement {
  gain: number;
  pan: number;
  cutoffHertz: number;
}

export const OPEN_HERTZ = 16_000;
/** The cutoff halves over the first this many voxels, since air and ground absorb high pitches first. */
const DULLING_DISTANCE = 50;
/** A source is about this large, so it grows no louder from nearer, and is then heard in both ears. */
const SOURCE_RADIUS = 3;
/**
 * From a far trickle to a near flood is 70 dB of intensity, which no classroom could take. So amplitude follows this
 * power of intensity, and not its square root, and levels off toward `TOP_GAIN`. It is half that at `LOUD_INTENSITY`.
 */
const COMPRESSION = 0.3;
const TOP_GAIN = 0.3;
const LOUD_INTENSITY = 30;
/** Sound fades out below this intensity, and is gone at a tenth of it. The last ripples of a lake are far weaker. */
const FAINT_INTENSITY = 1e-4;
/** The powers of a square at which a trickle is half way to a stream, and a stream half way to a roar. */
const STREAM_POWER = 4;
const ROAR_POWER = 400;
/** An event starts to fade at this distance. */
const EVENT_DISTANCE = 10;
/** The intensity of each unit of rain, and the rain at which half of it is a downpour. */
const RAIN_INTENSITY = 0.015;
const DOWNPOUR_RAIN = 15;
const SHELTERED_HERTZ = 900;

/** Shares the power that a square loses among the loops. `breaking` is the part that it loses in breaking waves. */
export function powersOf(power: number, breaking: number): Powers {
  const beyondTrickle = power / (power + STREAM_POWER);
  const roaring = power / (power + ROAR_POWER);
  const steady = (1 - roaring) * (power - breaking);
  const surf = (1 - roaring) * breaking;
  // The smallest waves only lap, which sounds like a trickle.
  const lapping = surf * (1 - beyondTrickle) ** 4;
  return [steady * (1 - beyondTrickle) + lapping, steady * beyondTrickle, roaring * power, surf - lapping];
}

/**
 * Sums the intensities of all sources into a few voices. Each source is shared between the two sides that it lies
 * between, so nothing jumps when the listener turns, and a river on both sides is heard on both.
 */
export function hearWater(listener: Listener, sources: Iterable<WaterSource>): VoiceLevel[] {
  const voices = WATER_LOOPS.flatMap((loop) => SIDES.map((side) => ({ loop, side, intensity: 0, hertz: 0 })));
  let total = 0;
  for (const { position, powers } of sources) {
    const { distance, pan, cutoffHertz } = bearingOf(listener, position);
    voices.forEach((voice, i) => {
      const share = Math.max(0, 1 - Math.abs(pan - voice.side));
      const intensity = (share * powers[Math.floor(i / SIDES.length)]) / distance ** 2;
      voice.intensity += intensity;
      voice.hertz += intensity * cutoffHertz;
      total += intensity;
    });
  }
  const gain = gainOf(total);
  return voices
    .filter(({ intensity }) => gain > 0 && intensity > total / 1000)
    .map(({ loop, side, intensity, hertz }) => ({
      loop,
      side,
      gain: gain * Math.sqrt(intensity / total),
      cutoffHertz: hertz / intensity,
    }));
}

/** Rain is all round the listener. `rain` is in mm/h in a real place, and elsewhere in the units of the settings. */
export function hearRain(rain: number, isSheltered: boolean): VoiceLevel[] {
  const gain = gainOf(RAIN_INTENSITY * rain);
  if (gain === 0) return [];
  const pouring = rain / (rain + DOWNPOUR_RAIN);
  const cutoffHertz = isSheltered ? SHELTERED_HERTZ : OPEN_HERTZ;
  return ([-1, 1] as const).flatMap((side): VoiceLevel[] => [
    { loop: 'patter', side, gain: gain * Math.sqrt((1 - pouring) / 2), cutoffHertz },
    { loop: 'downpour', side, gain: gain * Math.sqrt(pouring / 2), cutoffHertz },
  ]);
}

export function hearEvent(listener: Listener, position: Vec3): Placement {
  const { distance, pan, cutoffHertz } = bearingOf(listener, position);
  return { gain: (1 + (distance / EVENT_DISTANCE) ** 2) ** -COMPRESSION, pan, cutoffHertz };
}

function gainOf(intensity: number): number {
  const loudness = (intensity / LOUD_INTENSITY) ** COMPRESSION;
  const audible = clamp(1 + Math.log10(intensity / FAINT_INTENSITY), 0, 1);
  return (audible * TOP_GAIN * loudness) / (1 + loudness);
}

function bearingOf(
  { position: ears, right, forward }: Listener,
  [x, y, z]: Vec3,
): { distance: number; pan: number; cutoffHertz: number } {
  const offset: Vec3 = [x - ears[0], y - ears[1], z - ears[2]];
  const distance = Math.sqrt(dot(offset, offset) + SOURCE_RADIUS ** 2);
  // The head shades what is behind it, which is all that tells front from back in stereo.
  const shade = 1 + Math.min(0, dot(offset, forward)) / distance / 2;
  return {
    distance,
    pan: dot(offset, right) / distance,
    cutoffHertz: (shade * OPEN_HERTZ) / (1 + distance / DULLING_DISTANCE),
  };
}
