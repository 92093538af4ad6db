/** GeoTIFF: the first band of the first image, with its scale and its gaps. */
import { fromArrayBuffer, type GeoTIFFImage, globals, registerTag } from 'geotiff';
import { Refusal } from '../../refusal';
import { lzwLength, packBitsLength, zlibLength } from '../inflated-length';
import {
  markGaps,
  type PixelSize,
  sizeAtLatitude,
  sizeInMercator,
  sizeInMetres,
  UNKNOWN_SIZE,
} from './georeferencing';
import { checkDecodedBytes, checkPixelCount, type Heightmap, rangeOf } from './heightmap';

/**
 * Measures decompressed data, for each value of the Compression tag. Only methods that can be measured beforehand are
 * read.
 */
const UNPACKED_LENGTH: Partial<Record<number, (bytes: Uint8Array, limit: number) => number>> = {
  1: (bytes) => bytes.length,
  5: lzwLength,
  8: zlibLength,
  32773: packBitsLength,
  32946: zlibLength,
};
const OTHER_COMPRESSIONS: Partial<Record<number, string>> = { 7: 'JPEG', 34887: 'LERC', 50000: 'Zstandard' };
/** The number of tiles in the largest heightmap, with the smallest tiles that TIFF allows. */
const MAX_BLOCKS = 512 * 512;

const [WHITE_IS_ZERO, BLACK_IS_ZERO] = [0, 1];
/** These units and this projection are known by their EPSG codes. */
const METRES_PER_UNIT: Partial<Record<number, number>> = { 9002: 0.3048, 9003: 1200 / 3937 };
const WEB_MERCATOR = 3857;
const GEOGRAPHIC_MODEL = 2;

type GeoKeys = Partial<Record<string, number>>;

/** A pixel's steps in the map's own units, and the northing of its middle. */
interface Placement {
  east: number;
  south: number;
  middle: number;
}

/**
 * The library reads a lazily loaded table as little-endian, whatever the file is. So these tables are loaded at once.
 */
function loadTablesEagerly(): void {
  for (const table of ['StripOffsets', 'StripByteCounts', 'TileOffsets', 'TileByteCounts']) {
    const { tag, name } = globals.getTag(table);
    registerTag(tag, name, 'LONG', true, true);
  }
}

export async function readTiff(bytes: Uint8Array): Promise<Heightmap> {
  loadTablesEagerly();
  try {
    const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
    checkPixelCount('TIFF', image.getWidth(), image.getHeight());
    await checkBlocks(image, bytes);
    return await readImage(image);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const reason = error instanceof Error && !(error instanceof RangeError) ? ` (${error.message})` : '';
    throw new Refusal(`This TIFF is damaged or cut short${reason}.`, { cause: error });
  }
}

/** Checks that no strip or tile unpacks to far more than the size that the header gives it. */
async function checkBlocks(image: GeoTIFFImage, bytes: Uint8Array): Promise<void> {
  const { fileDirectory, isTiled } = image;
  const compression = fileDirectory.getValue('Compression') ?? 1;
  const lengthOf = UNPACKED_LENGTH[compression];
  if (!lengthOf)
    throw unreadable(`compressed with ${OTHER_COMPRESSIONS[compression] ?? `method ${compression}`}`);
  // The library would decode such a file as noise.
  if (!image.littleEndian && ((await fileDirectory.loadValue('Predictor')) ?? 1) > 1) {
    throw unreadable('big-endian with a predictor, which Spillway cannot read');
  }
  const [blockWidth, blockHeight] = [image.getTileWidth(), image.getTileHeight()];
  const blocks = Math.ceil(image.getWidth() / blockWidth) * Math.ceil(image.getHeight() / blockHeight);
  if (blocks > MAX_BLOCKS) throw new Error('it is cut into too many pieces');
  const blockBytes = blockWidth * blockHeight * image.getBytesPerPixel();
  checkDecodedBytes('TIFF', blocks * blockBytes);

  const offsets = await fileDirectory.loadValue(isTiled ? 'TileOffsets' : 'StripOffsets');
  const counts = await fileDirectory.loadValue(isTiled ? 'TileByteCounts' : 'StripByteCounts');
  let packedBytes = 0;
  for (let block = 0; block < blocks; block++) {
    const [start, count] = [Number(offsets?.[block]), Number(counts?.[block])];
    packedBytes += count;
    if (!(start + count <= bytes.length && packedBytes <= bytes.length)) throw new Error('it ends too soon');
    if (lengthOf(bytes.subarray(start, start + count), 2 * blockBytes) > 2 * blockBytes) {
      throw new Refusal('This TIFF unpacks to far more than the pixels that it declares.');
    }
  }
}

function unreadable(trait: string): Refusal {
  return new Refusal(
    `This TIFF is ${trait}. Save it with Deflate or LZW: gdal_translate -co COMPRESS=DEFLATE in.tif out.tif`,
  );
}

async function readImage(image: GeoTIFFImage): Promise<Heightmap> {
  const [width, height] = [image.getWidth(), image.getHeight()];
  const shading = image.fileDirectory.getValue('PhotometricInterpretation') ?? BLACK_IS_ZERO;
  if (shading > BLACK_IS_ZERO) {
    throw new Refusal(
      'This TIFF is a picture in colour. Use the elevation data, which has one band of heights.',
    );
  }
  const [band] = await image.readRasters({ samples: [0] });
  const values = band instanceof Float32Array ? band : new Float32Array(band);
  markGaps(values, image.getGDALNoData());

  const placement = await placementOf(image);
  const keys = (image.getGeoKeys() ?? {}) as GeoKeys;
  const isGeoreferenced = placement !== null;
  if (isGeoreferenced) {
    const { SCALE = 1, OFFSET = 0 } = (await image.getGDALMetadata(0)) ?? {};
    const unit = METRES_PER_UNIT[keys.VerticalUnitsGeoKey ?? keys.ProjLinearUnitsGeoKey ?? 0] ?? 1;
    rescale(values, Number(SCALE) * unit, Number(OFFSET) * unit);
    if (placement.south < 0) flipRows(values, width);
  } else if (shading === WHITE_IS_ZERO) {
    rescale(values, -1, rangeOf({ width, height, values }).max);
  }
  const range = rangeOf({ width, height, values });
  const pixelSize = isGeoreferenced ? pixelSizeOf(placement, keys) : UNKNOWN_SIZE;
  return { width, height, values, ...range, encoding: null, inMetres: isGeoreferenced, ...pixelSize };
}

async function placementOf(image: GeoTIFFImage): Promise<Placement | null> {
  const { fileDirectory } = image;
  const halfHeight = image.getHeight() / 2;
  const scale = await fileDirectory.loadValue('ModelPixelScale');
  if (scale) {
    const [, row = 0, , , northing = NaN] = (await fileDirectory.loadValue('ModelTiepoint')) ?? [];
    return { east: scale[0], south: scale[1], middle: northing - (halfHeight - row) * scale[1] };
  }
  const matrix = await fileDirectory.loadValue('ModelTransformation');
  if (!matrix) return null;
  const [xByColumn, xByRow, , , yByColumn, yByRow, , northing] = matrix;
  return {
    east: Math.sqrt(xByColumn * xByColumn + yByColumn * yByColumn),
    south: Math.sqrt(xByRow * xByRow + yByRow * yByRow) * (yByRow > 0 ? -1 : 1),
    middle: northing + (yByColumn * image.getWidth()) / 2 + yByRow * halfHeight,
  };
}

function pixelSizeOf({ east, south, middle }: Placement, keys: GeoKeys): PixelSize {
  const down = Math.abs(south);
  if (keys.GTModelTypeGeoKey === GEOGRAPHIC_MODEL) return sizeAtLatitude(east, down, middle);
  if (keys.ProjectedCSTypeGeoKey === WEB_MERCATOR) return sizeInMercator(east, down, middle);
  const unit = METRES_PER_UNIT[keys.ProjLinearUnitsGeoKey ?? 0] ?? 1;
  return sizeInMetres(east * unit, down * unit);
}

function rescale(values: Float32Array, factor: number, offset: number): void {
  for (let i = 0; i < values.length; i++) values[i] = values[i] * factor + offset;
}

function flipRows(values: Float32Array, width: number): void {
  values.reverse();
  for (let at = 0; at < values.length; at += width) values.subarray(at, at + width).reverse();
}
