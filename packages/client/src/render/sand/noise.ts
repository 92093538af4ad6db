import { seededRandom } from '@spillway/shared/mix';
import type { DataTexture } from 'three/webgpu';
import { createTilingTexture } from '../tiling-texture';

export const NOISE_SIZE = 128;

/** Creates a tiling texture of four independent white noises. Its mipmaps fade it to grey before it could shimmer. */
export function createNoise(): DataTexture {
  const random = seededRandom(11);
  const texels = Uint8Array.from({ length: 4 * NOISE_SIZE * NOISE_SIZE }, () => 256 * random());
  return createTilingTexture(texels, NOISE_SIZE);
}
