import type { Heightmap } from '../formats/heightmap-png';
import { LIMITS } from '../limits';
import { parse } from '../parse';
import { clamp } from '../vector';
import type { Simulation } from '../world/world';
import { Landscape } from './landscape';
import { COLORS, groundStrata } from './scenery';
import { sizeSchema } from './terrains';

export interface HeightmapOptions {
  name: string;
  /** Columns along the longer side. By default one for each pixel, from 64 up to 256. */
  size?: number;
  /** Layers from the lowest ground to the highest. */
  relief?: number;
  /** The true length of the longer side, and the true heights of the lowest and highest ground. */
  metres?: { across: number; low: number; high: number };
}

/** Ground to dig into under the lowest point. */
export const BEDROCK = 8;
export const MAX_RELIEF = LIMITS.maxSize[1] - 2 * BEDROCK;

/** Ground colours by share of the relief. */
const BELTS = [
  [0.1, COLORS.meadow],
  [0.24, COLORS.grass],
  [0.38, COLORS.upland],
  [0.46, COLORS.ochre],
  [0.58, COLORS.rock],
  [Infinity, COLORS.snow],
] as const;

export function worldFromHeightmap(map: Heightmap, options: HeightmapOptions): Simulation {
  const longer = Math.max(map.width, map.height);
  const across = options.size ?? clamp(longer, 64, 256);
  const relief = options.relief ?? Math.min(Math.round(across * 0.29), MAX_RELIEF);
  const columns = (pixels: number): number =>
    Math.max(LIMITS.minSize[0], Math.round((pixels * across) / longer));
  const height = Math.min(Math.ceil((relief + BEDROCK + 24) / 32) * 32, LIMITS.maxSize[1]);
  const size = parse(sizeSchema, [columns(map.width), height, columns(map.height)], 'size');

  const { metres } = options;
  const metresPerLayer = metres ? (metres.high - metres.low) / relief : 0;
  const landscape = new Landscape({
    name: options.name,
    size,
    origin: { generator: 'heightmap', version: 1, seed: 0 },
    scale: metres
      ? {
          metresPerColumn: metres.across / across,
          metresPerLayer,
          baseMetres: metres.low - BEDROCK * metresPerLayer,
        }
      : null,
  });
  const range = map.max - map.min || 1;
  landscape.layGround((x, z) => {
    const share = (resample(map, x, z, map.width / size[0], map.height / size[2]) - map.min) / range;
    const belt = BELTS.find(([top]) => share < top) ?? BELTS[0];
    return groundStrata(BEDROCK + Math.round(share * relief), belt[1]);
  });
  return landscape.finish();
}

/** The mean over a column's footprint, widened to a pixel if it is smaller, which then interpolates linearly. */
function resample(
  { width, height, values }: Heightmap,
  x: number,
  z: number,
  stepX: number,
  stepZ: number,
): number {
  const footprint = (index: number, step: number, end: number): [number, number] => {
    const [centre, half] = [(index + 0.5) * step, Math.max(step, 1) / 2];
    return [Math.max(centre - half, 0), Math.min(centre + half, end)];
  };
  const [left, right] = footprint(x, stepX, width);
  const [top, bottom] = footprint(z, stepZ, height);
  let sum = 0;
  for (let row = Math.floor(top); row < bottom; row++) {
    const rowShare = Math.min(row + 1, bottom) - Math.max(row, top);
    for (let pixel = Math.floor(left); pixel < right; pixel++) {
      sum += values[row * width + pixel] * rowShare * (Math.min(pixel + 1, right) - Math.max(pixel, left));
    }
  }
  return sum / ((right - left) * (bottom - top));
}
