import { seededRandom } from '@spillway/shared/mix';
import { type DataTexture, RGFormat } from 'three/webgpu';
import { createTilingTexture } from '../tiling-texture';

const SIZE = 256;
/** How many cells lie along a side in each octave. */
const OCTAVES = [6, 13, 27, 56];
const LATTICE = 64;

const random = seededRandom(23);
const values = Float32Array.from({ length: LATTICE * LATTICE }, () => 2 * random() - 1);

/** Returns smooth value noise from −1 to 1, which changes once in a unit and repeats after `period` units. */
export function valueNoise(x: number, z: number, period = LATTICE): number {
  const [left, near] = [Math.floor(x), Math.floor(z)];
  const [u, v] = [ease(x - left), ease(z - near)];
  const [x0, z0] = [((left % period) + period) % period, ((near % period) + period) % period];
  const [x1, row0, row1] = [(x0 + 1) % period, z0 * LATTICE, ((z0 + 1) % period) * LATTICE];
  const first = values[row0 + x0] + u * (values[row0 + x1] - values[row0 + x0]);
  return first + v * (values[row1 + x0] + u * (values[row1 + x1] - values[row1 + x0]) - first);
}

function ease(share: number): number {
  return share * share * (3 - 2 * share);
}

/** Creates a tiling texture of two fractal noises, whose means are 0.5. The second is the first, transposed. */
export function createFractalNoise(): DataTexture {
  const texels = new Uint8ClampedArray(2 * SIZE * SIZE);
  for (let z = 0; z < SIZE; z++) {
    for (let x = 0; x < SIZE; x++) {
      let sum = 0;
      for (let i = 0; i < OCTAVES.length; i++) {
        const cells = OCTAVES[i];
        sum += valueNoise((x * cells) / SIZE + 2.3 * i, (z * cells) / SIZE + 3.7 * i, cells) / (1 << i);
      }
      texels[2 * (z * SIZE + x)] = texels[2 * (x * SIZE + z) + 1] = 128 + 76 * sum;
    }
  }
  return createTilingTexture(texels, SIZE, RGFormat);
}
