/** GeoTIFF: the first band of the first image in metres, or its colours as a PNG's are read, with north at the top. */
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { cropPlace, type Place, rescalePlace, WGS_84 } from '../../world/place';
import { type ByteSource, sourceOfBytes } from '../byte-source';
import { markGaps, UNKNOWN_SIZE } from './georeferencing';
import type { Measures } from './geotiff/coordinate-system';
import { type Level, levelsOf, numberOf } from './geotiff/images';
import { isColor, readColors, readNumbers, WHITE_IS_ZERO } from './geotiff/pixels';
import { placeOf } from './geotiff/placement';
import {
  type Orientation,
  orientationOfTag,
  orientationOfTransform,
  orientedPlace,
  orientedSize,
  samplingOf,
  type Size,
} from './geotiff/sampling';
import { heightScaleOf, measuresOrGuess, pixelSizeOf } from './geotiff/units';
import { type Crop, type Encoding, type Heightmap, rangeOf } from './heightmap';
import { heightmapOfImage } from './png';
import { checkCrop, type MapSource } from './source';

export interface TiffOptions {
  encoding?: Encoding;
  /** A crop with more pixels than this is thinned. */
  maxPixels?: number;
  /** Where the stored pixels lie, for a TIFF that does not say so itself. */
  place?: Place;
}

/** What a TIFF's directories say. `place` is that of the whole map, with north at the top. */
interface Tiff {
  source: ByteSource;
  levels: Level[];
  orientation: Orientation;
  place?: Place;
  measures?: Measures;
  notes: string[];
}

/** A longer map is thinned however narrow it is, since the reader keeps a record for each row and column. */
const MAX_SIDE = 256 * 1024;
/** A grid that is turned by less than this, as a slope, passes for north up. */
const UNNOTICED_TURN = 0.02;

/** Reads only the directories. A crop then decodes only its own strips or tiles. */
export function openTiff(file: Uint8Array | ByteSource, options: TiffOptions = {}): Promise<MapSource> {
  return refusingDamage(async () => {
    const tiff = await tiffOf(file instanceof Uint8Array ? sourceOfBytes(file) : file, options);
    const [width, height] = orientedSize(sizeOf(tiff.levels[0]), tiff.orientation);
    const read = (crop: Crop): Promise<Heightmap> => refusingDamage(() => readCrop(tiff, crop, options));
    return { width, height, place: tiff.place, decodedPixels: 0, read };
  });
}

/** Reads a TIFF, or a crop of it in pixels of the map once north is at the top. */
export async function readTiff(
  file: Uint8Array | ByteSource,
  options: TiffOptions & { crop?: Crop } = {},
): Promise<Heightmap> {
  const source = await openTiff(file, options);
  const { crop = [0, 0, source.width, source.height] } = options;
  checkCrop(source, crop);
  return source.read(crop);
}

async function refusingDamage<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // Only a plain Error is one that says what is wrong with the file.
    const reason = error instanceof Error && error.name === 'Error' ? ` (${error.message})` : '';
    throw new Refusal(`This TIFF is damaged or cut short${reason}.`, { cause: error });
  }
}

async function tiffOf(source: ByteSource, options: TiffOptions): Promise<Tiff> {
  const notes: string[] = [];
  const levels = await levelsOf(source);
  const [{ image }, stored] = [levels[0], sizeOf(levels[0])];
  if (!stored.every((side) => Number.isInteger(side) && side > 0)) throw new Error('it has no pixels');

  const storedPlace = placeOf(image, notes) ?? options.place;
  if (!storedPlace)
    return { source, levels, orientation: orientationOfTag(numberOf(image, 'Orientation')), notes };
  const orientation = orientationOfTransform(storedPlace.transform);
  const measures = measuresOrGuess(storedPlace, ...stored, notes);
  const place = orientedPlace(storedPlace, stored, orientation);
  if (measures.mapUnit === null) place.system ??= WGS_84;
  if (isTurned(place)) notes.push('Its grid is at an angle, so north is not straight up.');
  return { source, levels, orientation, place, measures, notes };
}

async function readCrop(
  tiff: Tiff,
  crop: Crop,
  { encoding, maxPixels = LIMITS.heightmapPixels }: TiffOptions,
): Promise<Heightmap> {
  const { source, levels, orientation, measures } = tiff;
  const [{ image }, stored, notes] = [levels[0], sizeOf(levels[0]), [...tiff.notes]];
  const { level, size } = resolutionFor(levels, crop, maxPixels);
  const [width, height] = size;
  const isWhole = crop[2] * crop[3] === stored[0] * stored[1];
  const isThinned = width < crop[2] || height < crop[3];
  if (isThinned) {
    notes.push(
      `Its ${formatCount(crop[2])} × ${formatCount(crop[3])} pixels are too many to read in full, so they are ` +
        `thinned to ${formatCount(width)} × ${formatCount(height)}. A smaller crop has every pixel.`,
    );
  }
  const place =
    tiff.place && rescalePlace(cropPlace(tiff.place, crop[0], crop[1]), crop[2] / width, crop[3] / height);

  const sampling = samplingOf(stored, sizeOf(level), orientation, crop, size);
  let heights: Pick<Heightmap, 'values' | 'encoding' | 'inMetres' | 'notes'>;
  if (isColor(image, encoding)) {
    heights = heightmapOfImage(
      'TIFF',
      { width, height, ...(await readColors(source, level, sampling, image)) },
      encoding,
    );
  } else {
    const values = await readNumbers(source, level, sampling, image, notes);
    const { factor, offset, inMetres } = await heightScaleOf(image, place, measures, notes);
    rescale(values, factor, offset);
    // A wild scale can make a height too great for a float.
    if (factor !== 1 || offset !== 0) markGaps(values, NaN);
    if (!inMetres && numberOf(image, 'PhotometricInterpretation') === WHITE_IS_ZERO) {
      rescale(values, -1, rangeOf({ width, height, values }).max);
    }
    heights = { values, encoding: null, inMetres };
  }
  notes.push(...(heights.notes ?? []));
  return {
    ...heights,
    width,
    height,
    ...rangeOf({ width, height, values: heights.values }, isWhole ? undefined : [0, 0, width, height]),
    ...(place && measures ? { place, ...pixelSizeOf(place, width, height, measures) } : UNKNOWN_SIZE),
    ...(isThinned && { thinnedFrom: [crop[2], crop[3]] }),
    ...(notes.length > 0 && { notes }),
  };
}

function sizeOf({ image }: Level): Size {
  return [image.getWidth(), image.getHeight()];
}

/** Chooses the size of the map, and the coarsest image that still has a pixel for each column of the largest world. */
function resolutionFor(
  levels: Level[],
  [, , across, down]: Crop,
  maxPixels: number,
): { level: Level; size: Size } {
  const [main] = levels;
  const longer = Math.max(across, down);
  if (across * down <= maxPixels && longer <= MAX_SIDE) return { level: main, size: [across, down] };
  const sideIn = (level: Level): number => (longer * sizeOf(level)[0]) / sizeOf(main)[0];
  // An overview's colours are averages, which mean nothing as heights. One with no mask would show the masked ground.
  const isUsable = (level: Level): boolean =>
    sideIn(level) >= LIMITS.maxSize[0] && !isColor(main.image) && (!main.mask || level.mask !== undefined);
  const level = levels
    .filter(isUsable)
    .reduce((best, each) => (sideIn(each) < sideIn(best) ? each : best), main);
  const share = Math.min(sideIn(level), LIMITS.thinnedSide) / longer;
  return { level, size: [Math.max(Math.round(across * share), 1), Math.max(Math.round(down * share), 1)] };
}

function isTurned({ transform: [, xByColumn, xByRow, , yByColumn, yByRow] }: Place): boolean {
  return Math.max(Math.abs(yByColumn / xByColumn), Math.abs(xByRow / yByRow)) > UNNOTICED_TURN;
}

function rescale(values: Float32Array, factor: number, offset: number): void {
  for (let i = 0; i < values.length; i++) values[i] = values[i] * factor + offset;
}
