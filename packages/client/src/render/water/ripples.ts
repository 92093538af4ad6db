import { seededRandom } from '@spillway/shared/mix';
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three/webgpu';

const SIZE = 128;
const WAVES = 40;

/** Creates a tiling texture of summed waves: their slope along x and z in red and green, and their height in blue. */
export function createRipples(): DataTexture {
  const random = seededRandom(7);
  const waves = Array.from({ length: WAVES }, () => {
    const [frequency, heading] = [2 + 14 * random() ** 2, 2 * Math.PI * random()];
    const [x, z] = [Math.cos(heading), Math.sin(heading)];
    return { x, z, kx: Math.round(frequency * x), kz: Math.round(frequency * z), phase: random() };
  });
  const texels = new Uint8ClampedArray(SIZE * SIZE * 4);
  const spread = 44 / Math.sqrt(WAVES / 2);
  for (let i = 0; i < SIZE * SIZE; i++) {
    let [slopeX, slopeZ, height] = [0, 0, 0];
    for (const { x, z, kx, kz, phase } of waves) {
      const angle = 2 * Math.PI * ((kx * (i % SIZE) + kz * Math.floor(i / SIZE)) / SIZE + phase);
      const slope = Math.cos(angle);
      slopeX += x * slope;
      slopeZ += z * slope;
      height += Math.sin(angle);
    }
    texels.set([128 + slopeX * spread, 128 + slopeZ * spread, 128 + height * spread, 255], i * 4);
  }
  return Object.assign(new DataTexture(new Uint8Array(texels.buffer), SIZE, SIZE), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
