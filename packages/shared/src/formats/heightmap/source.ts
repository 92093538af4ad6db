/** A map whose size and place are known before its heights are decoded, so that a crop decodes only what it needs. */
import { Refusal } from '../../refusal';
import { cropPlace, type Place } from '../../world/place';
import { type Crop, type Heightmap, rangeOf } from './heightmap';

export interface MapSource {
  width: number;
  height: number;
  place?: Place;
  /** How many pixels it holds in memory until it is read. */
  decodedPixels: number;
  /** Returns the heights in a rectangle that lies inside the map. */
  read(crop: Crop): Heightmap | Promise<Heightmap>;
}

/** Wraps a map that is decoded already. */
export function sourceOf(map: Heightmap): MapSource {
  const { width, height, place } = map;
  return { width, height, place, decodedPixels: width * height, read: (crop) => cropped(map, crop) };
}

function cropped(map: Heightmap, crop: Crop): Heightmap {
  const [left, top, width, height] = crop;
  if (width === map.width && height === map.height) return map;
  const values = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (top + row) * map.width + left;
    values.set(map.values.subarray(start, start + width), row * width);
  }
  const place = map.place && cropPlace(map.place, left, top);
  return { ...map, width, height, values, ...rangeOf(map, crop), ...(place && { place }) };
}

export function checkCrop({ width, height }: Pick<MapSource, 'width' | 'height'>, crop: Crop): void {
  if (crop[0] + crop[2] <= width && crop[1] + crop[3] <= height) return;
  throw new Refusal(
    `The crop ${crop.join(',')} reaches outside the heightmap, which is ${width} × ${height} pixels.`,
  );
}
