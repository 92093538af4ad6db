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
export function traceCausticNet(): Uint8Array {
  const random = seededRandom(11);
  const sines = Float32Array.from({ length: RAYS }, (_, i) => Math.sin((2 * Math.PI * i) / RAYS));
  const [shiftX, shiftZ] = [new Float32Array(RAYS * RAYS), new Float32Array(RAYS * RAYS)];
  for (let wave = 0; wave < WAVES; wave++) {
    const [frequency, heading] = [5 + 6 * random(), (Math.PI * (wave + random())) / WAVES];
    const [kx, kz] = [Math.cos(heading), Math.sin(heading)].map((part) => Math.round(frequency * part));
    const phase = Math.floor(RAYS * random());
    const reach = (FOCUS * NET_SIZE) / (2 * Math.PI * (kx * kx + kz * kz) * Math.sqrt(WAVES / 2));
    for (let z = 0, ray = 0; z < RAYS; z++)
      for (let x = 0; x < RAYS; x++, ray++) {
        const shift = reach * sines[(kx * x + kz * z + phase) & (RAYS - 1)];
        shiftX[ray] += kx * shift;
        shiftZ[ray] += kz * shift;
      }
  }

  const spacing = NET_SIZE / RAYS;
  const light = new Float32Array(NET_SIZE * NET_SIZE);
  for (let ray = 0; ray < RAYS * RAYS; ray++) {
    const x = (ray % RAYS) * spacing + shiftX[ray];
    const z = Math.floor(ray / RAYS) * spacing + shiftZ[ray];
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.floor(x) + (corner & 1);
      const row = Math.floor(z) + (corner >> 1);
      light[(row & (NET_SIZE - 1)) * NET_SIZE + (column & (NET_SIZE - 1))] +=
        (1 - Math.abs(x - column)) * (1 - Math.abs(z - row));
    }
  }
  const scale = (255 * spacing ** 2) / NET_PEAK;
  return new Uint8Array(new Uint8ClampedArray(light.map((sum) => sum * scale)).buffer);
}
