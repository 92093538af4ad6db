/** Reads where a GeoTIFF's stored pixels lie. Where the standard leaves room for doubt, it does as GDAL does. */
import { strFromU8, strToU8 } from 'fflate';
import type { GeoTIFFImage } from 'geotiff';
import { type CoordinateSystem, cropPlace, GEO_KEYS, type Place, type Transform } from '../../../world/place';
import { placeSchema } from '../../spillway/place';
import { listOf } from './images';

const [DOUBLE_PARAMS, ASCII_PARAMS] = [34736, 34737];
const PIXEL_IS_POINT = 2;
/** GeoTIFF defines fewer than half as many keys. */
const MAX_KEYS = 128;

export function placeOf(image: GeoTIFFImage, notes: string[]): Place | undefined {
  const transform = transformOf(image, notes);
  if (!transform) return undefined;
  // The raster type is about this file's transform, and is no part of the system.
  const { [GEO_KEYS.rasterType]: rasterType, ...keys } = keysOf(image);
  const given = { system: Object.keys(keys).length > 0 ? keys : null, transform };
  const place = rasterType === PIXEL_IS_POINT ? cropPlace(given, -0.5, -0.5) : given;
  // A world stores its place, so the place must be one that a world's file can hold.
  if (placeSchema.safeParse(place).success) return place;
  notes.push('Its coordinates make no sense, so it is read as a plain grid.');
  return undefined;
}

function transformOf(image: GeoTIFFImage, notes: string[]): Transform | undefined {
  const [scale, tiepoints] = [listOf(image, 'ModelPixelScale'), listOf(image, 'ModelTiepoint')];
  if (scale?.[0] && scale[1]) {
    const [column = 0, row = 0, , x = 0, y = 0] = Array.from(tiepoints ?? []);
    if (scale[1] < 0)
      notes.push('Its pixels have a negative height. As in GDAL, its first row is taken as north.');
    const [width, height] = [scale[0], Math.abs(scale[1])];
    return [x - column * width, width, 0, y + row * height, 0, -height];
  }
  const matrix = listOf(image, 'ModelTransformation');
  if (matrix) return [matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]];
  if (tiepoints)
    notes.push(
      'It is placed only by control points, so it has no scale. gdalwarp in.tif out.tif gives it one.',
    );
  return undefined;
}

function keysOf(image: GeoTIFFImage): CoordinateSystem {
  const directory = listOf(image, 'GeoKeyDirectory') ?? [];
  const doubles = Array.from(listOf(image, 'GeoDoubleParams') ?? []);
  // A text is found by its offset in bytes, and ends with a bar.
  const texts = strToU8(image.fileDirectory.getValue('GeoAsciiParams') ?? '');
  const keys: Record<number, CoordinateSystem[number]> = {};
  for (let at = 4; at <= 4 * Math.min(directory[3], MAX_KEYS) && at + 4 <= directory.length; at += 4) {
    const [key, location, count, value] = [0, 1, 2, 3].map((field) => directory[at + field]);
    // Some writers pad the directory with empty entries.
    if (key < GEO_KEYS.model) continue;
    if (location === 0) keys[key] = value;
    else if (location === DOUBLE_PARAMS && count > 0) keys[key] = doubles.slice(value, value + count);
    else if (location === ASCII_PARAMS)
      keys[key] = strFromU8(texts.subarray(value, value + count))
        .replaceAll('\0', '')
        .replace(/\|$/, '');
  }
  return keys;
}
