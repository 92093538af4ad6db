import { seededRandom } from '@spillway/shared/mix';

export const NET_SIZE = 256;
/** A texel of 255 is this many times as bright as the mean. */
export const NET_PEAK = 7;

/** The number of rays along a side. It is a power of two, so that phases wrap with a mask. */
const RAYS = 512;
const WAVES = 14;
/** The strength of the waves as lenses. At about this figure the steepest of them focus on the bed. */
const FOCUS = 1.15;

/**
 * Returns a tiling picture of the light on a bed under waves. A grid of rays is bent by the slope of summed sine waves,
 * and each ray is added to the four texels round the point where it lands.
 */
export function traceCausticNet(): Uint8ClampedArray {
  const random = seededRandom(11);
  const waves = Array.from({ length: WAVES }, (_, wave): Wave => {
    const [frequency, heading] = [5 + 6 * random(), (Math.PI * (wave + random())) / WAVES];
    const [kx, kz] = [Math.cos(heading), Math.sin(heading)].map((part) => Math.round(frequency * part));
    const phase = Math.floor(RAYS * random());
    const reach = (FOCUS * NET_SIZE) / (2 * Math.PI * (kx * kx + kz * kz) * Math.sqrt(WAVES / 2));
    const shifts = new Float64Array(RAYS).map((_, i) => reach * Math.sin((2 * Math.PI * (i + phase)) / RAYS));
    return { kx: kx | 0, kz: kz | 0, shifts };
  });
  const light = new Float32Array(NET_SIZE * NET_SIZE);
  for (let row = 0; row < RAYS; row++) traceRow(row, waves, light);
  return new Uint8ClampedArray(light);
}

/** A wave has `kx` and `kz` crests along the sides. `shifts` is how far it moves a ray for each crest, by its phase. */
interface Wave {
  kx: number;
  kz: number;
  shifts: Float64Array;
}

function traceRow(row: number, waves: readonly Wave[], light: Float32Array): void {
  const spacing = NET_SIZE / RAYS;
  const share = (255 * spacing ** 2) / NET_PEAK;
  const last = NET_SIZE - 1;
  for (let ray = 0; ray < RAYS; ray++) {
    // Starting a period further on keeps the coordinates positive.
    let x = NET_SIZE + ray * spacing;
    let z = NET_SIZE + row * spacing;
    for (let i = 0; i < WAVES; i++) {
      const { kx, kz, shifts } = waves[i];
      const shift = shifts[(kx * ray + kz * row) & (RAYS - 1)];
      x += kx * shift;
      z += kz * shift;
    }
    const u = x - (x | 0);
    const v = z - (z | 0);
    const near = (z & last) * NET_SIZE;
    const far = ((z + 1) & last) * NET_SIZE;
    light[near + (x & last)] += share * (1 - u) * (1 - v);
    light[near + ((x + 1) & last)] += share * u * (1 - v);
    light[far + (x & last)] += share * (1 - u) * v;
    light[far + ((x + 1) & last)] += share * u * v;
  }
}
