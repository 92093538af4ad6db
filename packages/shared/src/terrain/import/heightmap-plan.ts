/** The size of the world that a heightmap makes. The page's preview imports this, so it stays light. */
import type { Crop, Heightmap } from '../../formats/heightmap/heightmap';
import { LIMITS } from '../../limits';
import { clamp, type Vec3 } from '../../vector';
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
  /** Treats the map as a whole planet. The only other option that then applies is the sea level. */
  planet?: PlanetMapOptions;
}

export interface HeightmapPlan {
  size: Vec3;
  /** The number of columns along the longer side. */
  across: number;
  relief: number;
}

/** How many layers of ground there are to dig into under the lowest point. */
export const BEDROCK = 8;
export const MAX_RELIEF = LIMITS.maxSize[1] - 2 * BEDROCK;

export function planHeightmap(
  map: Omit<Heightmap, 'values'>,
  options: Partial<HeightmapOptions> = {},
): HeightmapPlan {
  const [, , width, height] = options.crop ?? [0, 0, map.width, map.height];
  const sides = [width * map.pixelAspect, height];
  const longer = Math.max(...sides);
  const across = options.size ?? clamp(Math.round(longer), 64, 256);
  const [east, south] = sides.map((side) =>
    Math.max(LIMITS.minSize[0], Math.round((side * across) / longer)),
  );

  // A map with a known scale keeps its proportions, unless the land would be too flat or too steep for water to be
  // interesting.
  const steepness = map.metresPerPixel
    ? clamp((map.max - map.min) / (longer * map.metresPerPixel), 1 / 8, 1 / 2)
    : 0.29;
  const relief = options.relief ?? Math.min(Math.round(across * steepness), MAX_RELIEF);
  const layers = Math.min(Math.ceil((relief + BEDROCK + 24) / 32) * 32, LIMITS.maxSize[1]);
  return { size: [east, layers, south], across, relief };
}
