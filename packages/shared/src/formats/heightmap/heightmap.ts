/** What the readers of heightmaps share. The page imports this, so it pulls in no decoder. */
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import type { Place } from '../../world/place';

/** The ways in which the pixels of an image stand for heights. */
export const ENCODINGS = ['grey', 'terrarium', 'terrain-rgb', 'centimetres'] as const;
export type Encoding = (typeof ENCODINGS)[number];

export interface Heightmap {
  width: number;
  height: number;
  /** The heights, row by row from the north-west corner, with NaN where there is no data. */
  values: Float32Array;
  min: number;
  max: number;
  /** The encoding is null for a TIFF or an .asc grid, which hold numbers and not colours. */
  encoding: Encoding | null;
  inMetres: boolean;
  /** A pixel's length on the ground from north to south, or null if it is unknown. */
  metresPerPixel: number | null;
  /** A pixel's width on the ground over its height. On a grid of degrees it shrinks toward the poles. */
  pixelAspect: number;
  /** Where the pixels lie, if the file says. */
  place?: Place;
  /** The width and height in the file's pixels, if there were too many and the map holds only some of them. */
  thinnedFrom?: readonly [number, number];
  /** Sentences for the user about what was guessed or left out. */
  notes?: string[];
}

/** Checks the size that a header declares. Call this before anything of that size is allocated. */
export function checkPixelCount(what: string, width: number, height: number): void {
  if (width * height === 0) throw new Refusal(`This ${what} has no pixels.`);
  if (width * height <= LIMITS.heightmapPixels) return;
  throw new Refusal(
    `This ${what} is ${formatCount(width)} × ${formatCount(height)} pixels; the limit is ` +
      `${formatCount(LIMITS.heightmapPixels)} in all. Crop it or scale it down.`,
  );
}

export function checkDecodedBytes(what: string, bytes: number): void {
  if (bytes <= LIMITS.decodedBytes) return;
  const megabytes = (count: number): string => formatCount(Math.ceil(count / (1024 * 1024)));
  throw new Refusal(
    `This ${what} unpacks to ${megabytes(bytes)} MB; the limit is ${megabytes(LIMITS.decodedBytes)}. ` +
      'Crop it or scale it down.',
  );
}

/** A rectangle of pixels, from the top left. */
export type Crop = readonly [x: number, y: number, width: number, height: number];

/** A map, or a part of one, that is all gaps. Among several tiles, that is no fault. */
export class NoHeights extends Refusal {}

/** Returns the lowest and highest value in a map, or in a part of it. */
export function rangeOf(
  { width, height, values }: Pick<Heightmap, 'width' | 'height' | 'values'>,
  crop?: Crop,
): { min: number; max: number } {
  const [left, top, across, down] = crop ?? [0, 0, width, height];
  let [min, max] = [Infinity, -Infinity];
  for (let row = top; row < top + down; row++) {
    for (let i = row * width + left, end = i + across; i < end; i++) {
      if (values[i] < min) min = values[i];
      if (values[i] > max) max = values[i];
    }
  }
  if (min <= max) return { min, max };
  throw new NoHeights(
    `${crop ? 'That part of the' : 'This'} heightmap holds no heights: all of it is transparent or marked as no data.`,
  );
}
