/** Reads an image's numbers or colours, with every kind of gap: a no-data value, an alpha band, a mask, a missing block. */
import type { GeoTIFFImage } from 'geotiff';
import { Refusal } from '../../../refusal';
import type { ByteSource } from '../../byte-source';
import type { PngImage } from '../decode-png';
import { markGaps } from '../georeferencing';
import { checkDecodedBytes, type Encoding } from '../heightmap';
import { type BandReader, readBands } from './blocks';
import { type Level, listOf, numberOf } from './images';
import { UNSIGNED } from './samples';
import type { Sampling } from './sampling';

/** The values of PhotometricInterpretation. */
export const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB] = [0, 1, 2];
/** The values of ExtraSamples that mean alpha, premultiplied or not. */
const ALPHA_KINDS = [1, 2];

/** Whether to read an image as colours. Three grey bands of bytes count as colours if an encoding is chosen. */
export function isColor(image: GeoTIFFImage, encoding?: Encoding): boolean {
  const shading = numberOf(image, 'PhotometricInterpretation') ?? BLACK_IS_ZERO;
  const hasColorBands =
    image.getSamplesPerPixel() >= 3 &&
    [8, 16].includes(listOf(image, 'BitsPerSample')?.[0] ?? 1) &&
    (listOf(image, 'SampleFormat')?.[0] ?? UNSIGNED) === UNSIGNED;
  if (hasColorBands && (shading === RGB || (encoding && shading < RGB))) return true;
  if (shading > BLACK_IS_ZERO) {
    throw new Refusal(
      'This TIFF is a picture in colour. Use the elevation data, which has one band of heights.',
    );
  }
  if (encoding)
    throw new Refusal('This TIFF holds numbers, and an encoding applies only to a PNG or a TIFF in colour.');
  return false;
}

/** Returns the first band, with NaN in its gaps. `main` is the image whose tags describe the band. */
export async function readNumbers(
  source: ByteSource,
  level: Level,
  sampling: Sampling,
  main: GeoTIFFImage,
  notes: string[],
): Promise<Float32Array> {
  const values = new Float32Array(sampling.columns.length * sampling.rows.length);
  const noData = noDataOf(main);
  const band: BandReader = [0, (index, value) => (values[index] = value)];
  const { isSparse, isMasked } = await readMasked(
    source,
    level,
    sampling,
    [band],
    noData ?? 0,
    (index) => (values[index] = NaN),
  );
  markGaps(values, noData);
  if (isSparse && noData === null && !isMasked) {
    notes.push('It leaves out some blocks and names no no-data value, so they are taken as 0, as in GDAL.');
  }
  const bands = main.getSamplesPerPixel() - (alphaBandOf(main) === undefined ? 0 : 1);
  if (bands > 1) notes.push(`It has ${bands} bands, and the first is taken as the heights.`);
  return values;
}

/** Returns red, green, blue and alpha, in which a gap is transparent. */
export async function readColors(
  source: ByteSource,
  level: Level,
  sampling: Sampling,
  main: GeoTIFFImage,
): Promise<Omit<PngImage, 'width' | 'height'>> {
  const depth = listOf(main, 'BitsPerSample')?.[0] === 16 ? 16 : 8;
  const count = 4 * sampling.columns.length * sampling.rows.length;
  checkDecodedBytes('TIFF', (count * depth) / 8);
  const samples = (depth === 16 ? new Uint16Array(count) : new Uint8Array(count)).fill(1);
  const noData = noDataOf(main);
  const bands = [0, 1, 2].map((band): BandReader => [
    band,
    (index, value) => (samples[4 * index + band] = value),
  ]);
  await readMasked(source, level, sampling, bands, noData ?? 0, (index) => (samples[4 * index + 3] = 0));
  for (let at = 0; noData !== null && at < count; at += 4) {
    if (samples[at] === noData && samples[at + 1] === noData && samples[at + 2] === noData)
      samples[at + 3] = 0;
  }
  return { depth, channels: 4, samples };
}

/** Reads the bands, and then calls `markGap` for each pixel that alpha or a mask hides. */
async function readMasked(
  source: ByteSource,
  { image, mask }: Level,
  sampling: Sampling,
  bands: BandReader[],
  absent: number,
  markGap: (index: number) => void,
): Promise<{ isSparse: boolean; isMasked: boolean }> {
  const hide: BandReader[1] = (index, opacity) => {
    if (!(opacity > 0)) markGap(index);
  };
  const alpha = alphaBandOf(image);
  const readers: BandReader[] = alpha === undefined ? bands : [...bands, [alpha, hide]];
  const isSparse = await readBands(source, image, sampling, readers, absent);
  if (mask) await readBands(source, mask, sampling, [[0, hide]], 0);
  return { isSparse, isMasked: alpha !== undefined || mask !== undefined };
}

function alphaBandOf(image: GeoTIFFImage): number | undefined {
  const extras = Array.from(listOf(image, 'ExtraSamples') ?? []);
  const extra = extras.findIndex((kind) => ALPHA_KINDS.includes(kind));
  const band = image.getSamplesPerPixel() - extras.length + extra;
  return extra >= 0 && band > 0 ? band : undefined;
}

/** Any text that is not a number, such as "nan" or "-inf", stands for a value that is a gap in any case. */
function noDataOf(image: GeoTIFFImage): number | null {
  const text = image.fileDirectory.getValue('GDAL_NODATA')?.replaceAll('\0', '').trim();
  return text ? Number(text.replace(',', '.')) : null;
}
