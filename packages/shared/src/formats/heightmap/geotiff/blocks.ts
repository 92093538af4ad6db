/** Reads chosen pixels of an image, and decodes only the strips or tiles that hold them, one at a time. */
import type { GeoTIFFImage } from 'geotiff';
import { LIMITS } from '../../../limits';
import { formatCount, Refusal } from '../../../refusal';
import type { ByteSource } from '../../byte-source';
import { DECOMPRESSORS, LERC, UNCOMPRESSED } from './decompress';
import { listOf, numberOf } from './images';
import { decodeLerc } from './lerc-block';
import type { Sampling } from './sampling';
import {
  type BlockShape,
  FLOAT,
  FLOATING_POINT,
  isReadableType,
  NO_PREDICTOR,
  rowBytesOf,
  type Samples,
  samplesOf,
  UNSIGNED,
} from './samples';

/** A band to read, and what to do with its value at each index of the result. */
export type BandReader = [band: number, store: (index: number, value: number) => void];

const OTHER_COMPRESSIONS: Partial<Record<number, string>> = {
  6: 'JPEG',
  7: 'JPEG',
  34712: 'JPEG 2000',
  34925: 'LZMA',
  50001: 'WebP',
  50002: 'JPEG XL',
  52546: 'JPEG XL',
};
/** Writers apply no predictor with these methods, whatever the tag says. */
const WITHOUT_PREDICTOR = [UNCOMPRESSED, 32773];
const SEPARATE_PLANES = 2;
/** An uncompressed strip that is larger than this is read row by row. */
const LARGE_STRIP_BYTES = 1024 * 1024;
const MEGABYTE = 1024 * 1024;

interface Layout extends Omit<BlockShape, 'rows'> {
  compression: number;
  /** Returns where a block is in the file. A sparse file leaves blocks out, and their length is 0. */
  locate(plane: number, across: number, down: number): [offset: number, length: number];
}

/** Pixels in blocks that a sparse file leaves out get the value `absent`. Returns whether there were any. */
export async function readBands(
  source: ByteSource,
  image: GeoTIFFImage,
  sampling: Sampling,
  readers: BandReader[],
  absent: number,
): Promise<boolean> {
  const layout = layoutOf(image);
  const { width, height, channels } = layout;
  const { columns, rows, columnStride, rowStride } = sampling;
  const [columnRuns, rowRuns] = [runsOf(columns, width), runsOf(rows, height)];
  const planes = channels > 1 ? [readers] : readers.map((reader) => [reader]);
  checkWork(layout, columnRuns.length * rowRuns.length * planes.length);

  let [isSparse, packedBytes] = [false, 0];
  for (const plane of planes) {
    for (const [down, firstRow, endRow] of rowRuns) {
      const shape = { ...layout, rows: Math.min(height, image.getHeight() - down * height) };
      for (const [across, firstColumn, endColumn] of columnRuns) {
        const [offset, length] = layout.locate(channels > 1 ? 0 : plane[0][0], across, down);
        if (!(offset >= 0 && offset + length <= source.size)) throw new Error('it ends too soon');
        // Blocks may share their bytes, but not so as to make a small file take long.
        packedBytes += length;
        if (packedBytes > LIMITS.tiffBytesPerRead + source.size) throw new Error('its blocks overlap');
        const samples = length > 0 ? await decode(await source.read(offset, length), shape, image) : null;
        isSparse ||= !samples;
        for (const [band, store] of plane) {
          for (let j = firstRow; j < endRow; j++) {
            const start = (rows[j] - down * height - across) * width * channels + (channels > 1 ? band : 0);
            for (let i = firstColumn; i < endColumn; i++) {
              store(
                j * rowStride + i * columnStride,
                samples ? samples[start + columns[i] * channels] : absent,
              );
            }
          }
        }
      }
    }
  }
  return isSparse;
}

/** Splits a list of columns or rows into the runs that lie in one block. */
function runsOf(positions: Int32Array, blockLength: number): [block: number, first: number, end: number][] {
  const runs: [number, number, number][] = [];
  positions.forEach((position, i) => {
    const [block, last] = [Math.floor(position / blockLength), runs.at(-1)];
    if (last?.[0] === block) last[2] = i + 1;
    else runs.push([block, i, i + 1]);
  });
  return runs;
}

async function decode(
  packed: Uint8Array,
  shape: BlockShape & Pick<Layout, 'compression'>,
  image: GeoTIFFImage,
): Promise<Samples> {
  const decompress = DECOMPRESSORS[shape.compression];
  if (!decompress) return decodeLerc(packed, shape, listOf(image, 'LercParameters')?.[1] ?? 0);
  return samplesOf(await decompress(packed, rowBytesOf(shape) * shape.height), shape);
}

function layoutOf(image: GeoTIFFImage): Layout {
  const { isTiled, littleEndian } = image;
  const compression = image.fileDirectory.getValue('Compression') ?? UNCOMPRESSED;
  if (compression !== LERC && !DECOMPRESSORS[compression]) {
    throw unreadable(`is compressed with ${OTHER_COMPRESSIONS[compression] ?? `method ${compression}`}`);
  }
  const [bits = 1, ...otherBits] = Array.from(listOf(image, 'BitsPerSample') ?? []);
  const format = listOf(image, 'SampleFormat')?.[0] ?? UNSIGNED;
  if (!isReadableType(format, bits) || otherBits.some((other) => other !== bits)) {
    const type =
      format > FLOAT
        ? 'complex or untyped samples'
        : `samples of ${[bits, ...otherBits.slice(0, 3)].join(', ')} bits`;
    throw unreadable(`has ${type}, which Spillway cannot read`, '-ot Float32 ');
  }
  const predictor = WITHOUT_PREDICTOR.includes(compression)
    ? NO_PREDICTOR
    : (numberOf(image, 'Predictor') ?? NO_PREDICTOR);
  if (predictor > FLOATING_POINT) throw unreadable(`uses predictor ${predictor}, which Spillway cannot read`);
  const channels = image.planarConfiguration === SEPARATE_PLANES ? 1 : image.getSamplesPerPixel();

  const [width, height] = [image.getTileWidth(), image.getTileHeight()];
  if (![width, height, channels].every((count) => Number.isInteger(count) && count > 0)) {
    throw new Error('its blocks have no size');
  }
  const [blocksAcross, blocksDown] = [
    Math.ceil(image.getWidth() / width),
    Math.ceil(image.getHeight() / height),
  ];
  const offsets = listOf(image, isTiled ? 'TileOffsets' : 'StripOffsets');
  const lengths = listOf(image, isTiled ? 'TileByteCounts' : 'StripByteCounts');
  const locate: Layout['locate'] = (plane, across, down) => {
    const block = (plane * blocksDown + down) * blocksAcross + across;
    return [Number(offsets?.[block]), Number(lengths?.[block])];
  };
  const layout = { width, height, channels, bits, format, predictor, littleEndian, compression, locate };
  const isLarge = rowBytesOf(layout) * height > LARGE_STRIP_BYTES;
  return compression === UNCOMPRESSED && !isTiled && isLarge ? rowByRow(layout) : layout;
}

function rowByRow(layout: Layout): Layout {
  const rowBytes = rowBytesOf(layout);
  return {
    ...layout,
    height: 1,
    locate(plane, across, row) {
      const [offset, length] = layout.locate(plane, across, Math.floor(row / layout.height));
      const start = (row % layout.height) * rowBytes;
      if (length > 0 && start + rowBytes > length) throw new Error('a block is too short');
      return [offset + start, length && rowBytes];
    },
  };
}

function checkWork(layout: Layout, blocks: number): void {
  const megabytes = (bytes: number): string => formatCount(Math.ceil(bytes / MEGABYTE));
  // A sample of less than a byte takes a whole one once it is decoded.
  const blockBytes = rowBytesOf({ ...layout, bits: Math.max(layout.bits, 8) }) * layout.height;
  if (blockBytes > LIMITS.decodedBytes) {
    throw unreadable(
      `has a block of ${megabytes(blockBytes)} MB; the limit is ${megabytes(LIMITS.decodedBytes)}`,
    );
  }
  if (blocks > LIMITS.tiffBlocksPerRead) {
    throw unreadable(
      `is cut into ${formatCount(blocks)} blocks; the limit is ${formatCount(LIMITS.tiffBlocksPerRead)}`,
    );
  }
  if (blocks * blockBytes > LIMITS.tiffBytesPerRead) {
    throw new Refusal(
      `This TIFF unpacks to ${megabytes(blocks * blockBytes)} MB; the limit is ${megabytes(LIMITS.tiffBytesPerRead)}. ` +
        'Choose a smaller part of it with --crop, or give it overviews: gdaladdo in.tif',
    );
  }
}

function unreadable(trait: string, flags = ''): Refusal {
  return new Refusal(
    `This TIFF ${trait}. Save it with Deflate, in tiles: gdal_translate ${flags}-co COMPRESS=DEFLATE -co TILED=YES in.tif out.tif`,
  );
}
