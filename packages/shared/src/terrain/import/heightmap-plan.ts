/** The options of a heightmap's import, and the columns that they give. The page imports this, so it stays light. */
import type { Crop, Heightmap } from '../../formats/heightmap/heightmap';
import { LIMITS } from '../../limits';
import { clamp } from '../../vector';
import type { PlanetMapOptions } from './planet-map-plan';

export interface HeightmapOptions {
  name: string;
  /** The number of columns along the longer side. The default is one for each pixel, from 64 up to 256. */
  size?: number;
  /** The number of layers from the lowest ground to the highest, or to the sea if that is higher. */
  relief?: number;
  crop?: Crop;
  /** The sea level, in the map's own units. Ground at or under it is flooded, and the world's edges become sea. */
  seaLevel?: number;
  /**
   * The true length of the longer side, and the true heights of the lowest and highest ground, all of the whole
   * map and not of the crop. A map that is in metres needs only the first.
   */
  metres?: { across: number; low?: number; high?: number };
  /** Cuts a channel out of each false pit, such as the one behind a road over a culvert. */
  breach?: boolean;
  /** Lets water run off the sides, which are otherwise walls. A sea takes the place of either. */
  openEdges?: boolean;
  /** Lets the ground soak up rain, at the rate of its kind. */
  soak?: boolean;
  /** Whose data the heights are. It stays with the world, and is shown there. */
  credit?: string;
  /** Treats the map as a whole planet. The only other option that then applies is the sea level. */
  planet?: PlanetMapOptions;
}

/** How many layers of ground there are to dig into under the lowest point. */
export const BEDROCK = 8;
export const MAX_RELIEF = LIMITS.maxSize[1] - 2 * BEDROCK;

export const METRES_ACROSS = [0.01, 100_000_000] as const;
export const METRES_HIGH = [-100_000, 100_000] as const;

/**
 * Returns the number of columns from west to east, from north to south, and along the longer of the two; and how
 * many times the shorter side is widened to have the least number.
 */
export function planColumns(
  map: Omit<Heightmap, 'values'>,
  options: Pick<HeightmapOptions, 'crop' | 'size'>,
): { width: number; depth: number; across: number; widening: number } {
  const [, , pixelsAcross, pixelsDown] = options.crop ?? [0, 0, map.width, map.height];
  const sides = [pixelsAcross * map.pixelAspect, pixelsDown];
  const longer = Math.max(...sides);
  const across = options.size ?? clamp(Math.round(longer), 64, 256);
  const [width, depth] = sides.map((side) =>
    Math.max(LIMITS.minSize[0], Math.round((side * across) / longer)),
  );
  const shorter = (Math.min(...sides) * across) / longer;
  const widening = Math.round(shorter) < LIMITS.minSize[0] ? LIMITS.minSize[0] / shorter : 1;
  return { width, depth, across, widening };
}
