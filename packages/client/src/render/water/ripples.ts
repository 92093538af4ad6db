import { seededRandom } from '@spillway/shared/mix';
import type { DataTexture } from 'three/webgpu';
import { createTilingTexture } from '../tiling-texture';

const SIZE = 128;
const WAVES = 40;
/** How many cells of the foam's lace lie along a side of the texture. */
const CELLS = 16;

/** Worley noise: how much nearer a point is to the nearest seed than to the next. Each cell has one seed. */
function distanceToWall(seeds: number[][], x: number, z: number): number {
  let [nearest, second] = [Infinity, Infinity];
  for (let i = 0; i < 9; i++) {
    const cellX = Math.floor(x) + (i % 3) - 1;
    const cellZ = Math.floor(z) + Math.floor(i / 3) - 1;
    const seed = seeds[((cellZ + CELLS) % CELLS) * CELLS + ((cellX + CELLS) % CELLS)];
    const distance = Math.sqrt((cellX + seed[0] - x) ** 2 + (cellZ + seed[1] - z) ** 2);
    second = Math.min(second, Math.max(nearest, distance));
    nearest = Math.min(nearest, distance);
  }
  return second - nearest;
}

/**
 * Creates a tiling texture of summed waves: their slope along x and z in red and green, and their height in blue. Alpha
 * holds the lace of foam.
 */
export function createRipples(): DataTexture {
  const random = seededRandom(7);
  const waves = Array.from({ length: WAVES }, () => {
    const [frequency, heading] = [2 + 14 * random() ** 2, 2 * Math.PI * random()];
    const [x, z] = [Math.cos(heading), Math.sin(heading)];
    const phase = random();
    // A wave has a whole number of crests along each side, so it takes only `SIZE` values.
    const angles = Float64Array.from({ length: SIZE }, (_, step) => 2 * Math.PI * (step / SIZE + phase));
    const [kx, kz] = [Math.round(frequency * x), Math.round(frequency * z)];
    return { x, z, kx, kz, slopes: angles.map(Math.cos), heights: angles.map(Math.sin) };
  });
  const seeds = Array.from({ length: CELLS * CELLS }, () => [random(), random()]);
  const texels = new Uint8ClampedArray(SIZE * SIZE * 4);
  const spread = 44 / Math.sqrt(WAVES / 2);
  for (let i = 0; i < SIZE * SIZE; i++) {
    let [slopeX, slopeZ, height] = [0, 0, 0];
    const [column, row] = [i % SIZE, Math.floor(i / SIZE)];
    for (const { x, z, kx, kz, slopes, heights } of waves) {
      const step = (kx * column + kz * row) & (SIZE - 1);
      slopeX += x * slopes[step];
      slopeZ += z * slopes[step];
      height += heights[step];
    }
    const wall = distanceToWall(seeds, (column * CELLS) / SIZE, (row * CELLS) / SIZE);
    texels.set(
      [128 + slopeX * spread, 128 + slopeZ * spread, 128 + height * spread, 190 - 230 * wall],
      i * 4,
    );
  }
  return createTilingTexture(texels, SIZE);
}
