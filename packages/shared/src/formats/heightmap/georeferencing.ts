/** What the formats of elevation data share: gaps in the data, and the size of a pixel on the ground. */
import { DEGREE } from '../../angles';
import type { Heightmap } from './heightmap';

export type PixelSize = Pick<Heightmap, 'metresPerPixel' | 'pixelAspect'>;

export const UNKNOWN_SIZE: PixelSize = { metresPerPixel: null, pixelAspect: 1 };

/** The WGS 84 ellipsoid. */
const EQUATOR_RADIUS_METRES = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999014;

/** The values that mark a gap by custom, in files that declare no such value. */
const CUSTOMARY_GAPS = [-9999, -32767, -32768];

/** Turns gaps into NaN. Huge floats count as gaps too: they are never ground, and writers round them differently. */
export function markGaps(values: Float32Array, declared: number | null): void {
  const marks = declared === null ? CUSTOMARY_GAPS : [Math.fround(declared)];
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(values[i]) > 1e30 || marks.includes(values[i])) values[i] = NaN;
  }
}

export function sizeInMetres(east: number, south: number): PixelSize {
  const known = [east, south].every((metres) => metres > 0 && metres < Infinity);
  return known ? { metresPerPixel: south, pixelAspect: east / south } : UNKNOWN_SIZE;
}

/** Converts a pixel's size from degrees to metres, at the latitude of the map's middle. */
export function sizeAtLatitude(east: number, south: number, latitude: number): PixelSize {
  const radians = latitude * DEGREE;
  const cosine = evenSeries(-radians * radians);
  const flattening = 1 - ECCENTRICITY_SQUARED * (1 - cosine * cosine);
  const degree = (EQUATOR_RADIUS_METRES * DEGREE) / Math.sqrt(flattening);
  return sizeInMetres(east * degree * cosine, (south * degree * (1 - ECCENTRICITY_SQUARED)) / flattening);
}

/** Converts a pixel's size from Web Mercator's metres, which are true only at the equator. */
export function sizeInMercator(east: number, south: number, northing: number): PixelSize {
  const y = northing / EQUATOR_RADIUS_METRES;
  const stretch = evenSeries(y * y);
  return sizeInMetres(east / stretch, south / stretch);
}

/**
 * Returns cosh x from x², or cos x from −x², with the same bits on every JavaScript engine. It is accurate for |x| up
 * to π.
 */
function evenSeries(square: number): number {
  let sum = 1;
  for (let n = 24; n > 0; n -= 2) sum = 1 + (sum * square) / (n * (n - 1));
  return sum;
}
