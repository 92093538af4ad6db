/** The tiling textures that foam and mist are drawn from. The values of each channel are spread evenly from 0 to 1. */
import { seededRandom } from '@spillway/shared/mix';
import type { DataTexture } from 'three/webgpu';
import { createTilingTexture } from '../tiling-texture';

const FROTH_SIZE = 256;
const STREAK_SIZE = 128;
/** A streak is noise that is blurred over this many texels each way. */
const STREAK_REACH = 13;
const HISTOGRAM_BINS = 1024;

/** The heading of the streaks in each channel. Each is an eighth of a turn from the one before. */
export const STREAK_HEADINGS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
] as const;

/** A function of a point that repeats once a unit along both axes. It takes coordinates above -1. */
type Field = (u: number, v: number) => number;

export interface FoamTextures {
  /**
   * Red is lace, which is highest on the walls between bubbles. Green is the height of billows, and blue is the light on
   * them. Alpha is a noise that changes slowly.
   */
  froth: DataTexture;
  /** Each channel has streaks along one of `STREAK_HEADINGS`. */
  streaks: DataTexture;
}

let shared: FoamTextures | undefined;

/** Returns the textures, which are made at the first call and then shared by all worlds. */
export function foamTextures(): FoamTextures {
  return (shared ??= { froth: createFroth(), streaks: createStreaks() });
}

function createFroth(): DataTexture {
  const random = seededRandom(3);
  const [warpU, warpV, patches, slow] = [11, 11, 7, 4].map((cells) =>
    sample(FROTH_SIZE, valueNoise(cells, random)),
  );
  const [large, medium, small] = [9, 22, 47].map((cells) => {
    const distance = worleyNoise(cells, random);
    return sample(FROTH_SIZE, (u, v, i) => distance(u + 0.045 * warpU[i], v + 0.045 * warpV[i]));
  });
  const lace = patches.map((patch, i) => 0.3 * patch + large[i] + 0.7 * medium[i] + 0.35 * small[i]);
  const billows = large.map((_, i) => -(large[i] ** 2) - 0.45 * medium[i] ** 2 - 0.16 * small[i] ** 2);
  const light = billows.map((height, i) => billows[(i + 2 * FROTH_SIZE + 1) % billows.length] - height);
  return textureOf(FROTH_SIZE, [lace, billows, light, slow]);
}

function createStreaks(): DataTexture {
  const random = seededRandom(5);
  const [broad, narrow] = [23, 59].map((cells) => valueNoise(cells, random));
  const noise = sample(STREAK_SIZE, (u, v) => broad(u, v) + 1.3 * narrow(u, v));
  const last = STREAK_SIZE - 1;
  const channels = STREAK_HEADINGS.map(([stepU, stepV]) => {
    const reach = Math.round(STREAK_REACH / Math.hypot(stepU, stepV));
    return noise.map((_, i) => {
      const [u, v] = [i & last, Math.floor(i / STREAK_SIZE)];
      let sum = 0;
      for (let step = 1 - reach; step < reach; step++)
        sum +=
          (reach - Math.abs(step)) *
          noise[((v + step * stepV) & last) * STREAK_SIZE + ((u + step * stepU) & last)];
      return sum;
    });
  });
  return textureOf(STREAK_SIZE, channels);
}

/** Returns smooth noise from 0 to 1, which has a random value at each point of a lattice. */
function valueNoise(cells: number, random: () => number): Field {
  const values = Float32Array.from({ length: cells * cells }, random);
  const at = (x: number, y: number): number => values[(y % cells) * cells + (x % cells)];
  const ease = (from: number, to: number, t: number): number => from + (to - from) * t * t * (3 - 2 * t);
  return (u, v) => {
    const x = Math.floor((u + 1) * cells);
    const y = Math.floor((v + 1) * cells);
    const alongX = (u + 1) * cells - x;
    const near = ease(at(x, y), at(x + 1, y), alongX);
    return ease(near, ease(at(x, y + 1), at(x + 1, y + 1), alongX), (v + 1) * cells - y);
  };
}

/** Returns the distance to the nearest of some random seeds over the distance to the next, which makes rounded cells. */
function worleyNoise(cells: number, random: () => number): Field {
  const seeds = Float32Array.from({ length: 2 * cells * cells }, random);
  return (u, v) => {
    const x = (u + 2) * cells;
    const y = (v + 2) * cells;
    let nearest = 9;
    let second = 9;
    for (let cellY = (y | 0) - 1; cellY <= y + 1; cellY++) {
      for (let cellX = (x | 0) - 1; cellX <= x + 1; cellX++) {
        const seed = 2 * ((cellY % cells) * cells + (cellX % cells));
        const squared = (cellX + seeds[seed] - x) ** 2 + (cellY + seeds[seed + 1] - y) ** 2;
        second = Math.min(second, Math.max(nearest, squared));
        nearest = Math.min(nearest, squared);
      }
    }
    // A share of the plain distance thickens the walls where three cells meet.
    return 0.5 * (Math.sqrt(nearest / second) + Math.sqrt(nearest));
  };
}

function sample(size: number, field: (u: number, v: number, texel: number) => number): Float32Array {
  const values = new Float32Array(size * size);
  for (let i = 0; i < values.length; i++)
    values[i] = field((i % size) / size, Math.floor(i / size) / size, i);
  return values;
}

/** Writes to a channel the share of all values that are lower than each, so that a threshold of t passes 1 - t of them. */
function writeEqualized(values: Float32Array, texels: Uint8Array, channel: number): void {
  const { length } = values;
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < length; i++) {
    low = Math.min(low, values[i]);
    high = Math.max(high, values[i]);
  }
  const binOf = (i: number): number => Math.floor(((values[i] - low) / (high - low)) * (HISTOGRAM_BINS - 1));
  const below = new Uint32Array(HISTOGRAM_BINS + 1);
  for (let i = 0; i < length; i++) below[binOf(i) + 1]++;
  for (let bin = 1; bin < below.length; bin++) below[bin] += below[bin - 1];
  for (let i = 0; i < length; i++) texels[4 * i + channel] = (256 * below[binOf(i)]) / length;
}

function textureOf(size: number, channels: Float32Array[]): DataTexture {
  const texels = new Uint8Array(4 * size * size);
  channels.forEach((values, channel) => writeEqualized(values, texels, channel));
  return createTilingTexture(texels, size);
}
