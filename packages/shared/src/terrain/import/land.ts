/** Turns a heightmap into a height for each column, and works out its scale and its place. */
import { type Crop, type Heightmap, rangeOf } from '../../formats/heightmap/heightmap';
import { Refusal } from '../../refusal';
import { cropPlace, type Place, rescalePlace } from '../../world/place';
import type { WorldSpec } from '../../world/spec';
import { breachLimits, breachPits } from './breach';
import { findRoofs } from './buildings';
import { fillGaps, findOutside } from './gaps';
import { type HeightmapOptions, planColumns } from './heightmap-plan';
import { averagePixels } from './heightmap-resample';
import { chooseLayerHeight } from './layer-height';

/** Heights are in layers over the lowest ground of the crop, with fractions. */
export interface Land {
  width: number;
  depth: number;
  /** The height of each column, row by row. */
  heights: Float64Array;
  /** The height of the highest ground, or of the sea if that is higher. */
  relief: number;
  sea: number | null;
  /** The base is the lowest ground. */
  scale: WorldSpec['scale'];
  /** The true heights of the lowest ground and of a layer, which a map may have without a width. */
  altitude: { baseMetres: number; metresPerLayer: number } | null;
  place: Place | undefined;
  /** Holds 1 for each column that lies beyond the data. */
  isOutside: Uint8Array;
  /** Holds 1 for each column of a building, if the map has a scale. */
  isRoof: Uint8Array | null;
  /** The share of the columns that have no data. */
  gapShare: number;
  /** How many times too wide the shorter side is. It is over 1 only if that side would have too few columns. */
  widening: number;
  /** How many pits were breached. */
  pits: number;
}

/** The least depth of a sea, in layers. Many maps give the sea's surface, and not its bed. */
const MIN_SEA_DEPTH = 0.25;
/** How far ground beyond the data falls with each column, in layers, so that water which gets there runs on. */
const OUTSIDE_FALL = 0.05;

/** The limits of breaching in a map with no scale, in layers and columns. */
const UNSCALED_BREACH = { minDepth: 0.01, maxDepth: 0.5, maxLength: 8 };

export function shapeLand(map: Heightmap, options: Omit<HeightmapOptions, 'name' | 'planet'>): Land {
  const crop = cropWithin(map, options.crop);
  const { width, depth, across, widening } = planColumns(map, options);
  const { seaLevel = -Infinity } = options;
  const { min, max } = rangeOf(map, crop);
  const span = Math.max(max, seaLevel) - min;
  const real = realScaleOf(map, options.metres);
  const pixelsPerColumn = Math.max(crop[2] * map.pixelAspect, crop[3]) / across;
  const units = real && {
    metresPerColumn: real.metresPerPixel * pixelsPerColumn,
    metresPerUnit: real.metresPerUnit,
  };

  const heights = averagePixels(map, crop, width, depth);
  const isOutside = findOutside(heights, width);
  const fromData = fillGaps(heights, width);
  const unitsPerLayer = options.relief
    ? (span || 1) / options.relief
    : chooseLayerHeight(heights, width, span, units);
  const sea = options.seaLevel === undefined ? null : (seaLevel - min) / unitsPerLayer;
  let gaps = 0;
  heights.forEach((value, at) => {
    const fall = isOutside[at] * fromData[at] * OUTSIDE_FALL;
    const height = Math.max((value - min) / unitsPerLayer - fall, 0);
    heights[at] = sea !== null && height <= sea ? Math.min(height, sea - MIN_SEA_DEPTH) : height;
    if (fromData[at] > 0) gaps++;
  });

  const scale = units && {
    metresPerColumn: units.metresPerColumn,
    metresPerLayer: real.metresPerUnit * unitsPerLayer,
    baseMetres: real.lowMetres + real.metresPerUnit * (min - map.min),
  };
  const limits = scale ? breachLimits(scale.metresPerColumn, scale.metresPerLayer) : UNSCALED_BREACH;
  return {
    ...{ width, depth, heights, sea, scale, isOutside, widening },
    relief: options.relief ?? span / unitsPerLayer,
    altitude: scale ?? (map.inMetres ? { baseMetres: min, metresPerLayer: unitsPerLayer } : null),
    place:
      map.place && rescalePlace(cropPlace(map.place, crop[0], crop[1]), crop[2] / width, crop[3] / depth),
    isRoof: scale && findRoofs(heights, width, scale),
    gapShare: gaps / heights.length,
    pits: options.breach ? breachPits(heights, width, limits, sea ?? -Infinity) : 0,
  };
}

function cropWithin({ width, height }: Heightmap, crop: Crop = [0, 0, width, height]): Crop {
  if (crop[0] + crop[2] <= width && crop[1] + crop[3] <= height) return crop;
  throw new Refusal(
    `The crop ${crop.join(',')} reaches outside the heightmap, which is ${width} × ${height} pixels.`,
  );
}

/** Returns the metres in a pixel and in a unit of height, from the user's options or else from the file. */
export function realScaleOf(
  map: Heightmap,
  metres: HeightmapOptions['metres'],
): { metresPerPixel: number; metresPerUnit: number; lowMetres: number } | null {
  const metresPerPixel = metres
    ? metres.across / Math.max(map.width * map.pixelAspect, map.height)
    : map.metresPerPixel;
  if (metresPerPixel === null) return null;
  const { low, high } = metres ?? {};
  if (low === undefined && high === undefined && map.inMetres) {
    return { metresPerPixel, metresPerUnit: 1, lowMetres: map.min };
  }
  if (low === undefined || high === undefined || high <= low) {
    throw new Refusal(
      'True metres for this heightmap need its lowest ground too, and a highest that is above it.',
    );
  }
  return { metresPerPixel, metresPerUnit: (high - low) / (map.max - map.min || 1), lowMetres: low };
}
