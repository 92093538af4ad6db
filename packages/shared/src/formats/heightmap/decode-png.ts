/** Decodes a PNG, using no more memory than its header declares. */
import { convertIndexedToRgb, decode } from 'fast-png';
import { strFromU8 } from 'fflate';
import { Refusal } from '../../refusal';
import { zlibLength } from '../inflated-length';
import { joinBytes } from '../input-file';
import { checkDecodedBytes, checkPixelCount } from './heightmap';

export interface PngImage {
  width: number;
  height: number;
  depth: 8 | 16;
  /** The number of channels: 1 for grey, 2 for grey and alpha, 3 for RGB and 4 for RGBA. */
  channels: number;
  samples: ArrayLike<number>;
  /** The colour that stands for transparent, in an image with no alpha. */
  colorKey?: ArrayLike<number>;
}

interface Chunk {
  type: string;
  /** The chunk's bytes, including its length, type and checksum. */
  whole: Uint8Array;
}

const SIGNATURE_BYTES = 8;
/**
 * The chunks that are decoded. The others are about colour or authorship, and a colour profile can inflate without
 * bound.
 */
const NEEDED = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];
const INDEXED = 3;
const CHANNELS_BY_COLOR_TYPE: Partial<Record<number, number>> = { 0: 1, 2: 3, [INDEXED]: 1, 4: 2, 6: 4 };
/** How much extra data is allowed after the last row, where some writers leave a little. */
const SPARE_BYTES = 64 * 1024;

export function decodePng(bytes: Uint8Array): PngImage {
  try {
    const chunks = neededChunks(bytes);
    const indexed = checkSize(chunks);
    const stripped = joinBytes([bytes.subarray(0, SIGNATURE_BYTES), ...chunks.map(({ whole }) => whole)]);
    const png = decode(stripped, { checkCrc: true });
    const { width, height } = png;
    if (indexed) {
      const samples = convertIndexedToRgb(png);
      return { width, height, depth: 8, channels: samples.length / (width * height), samples };
    }
    const depth = png.depth === 16 ? 16 : 8;
    return { width, height, depth, channels: png.channels, samples: png.data, colorKey: png.transparency };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`This PNG is damaged or cut short (${(error as Error).message}).`, { cause: error });
  }
}

function neededChunks(bytes: Uint8Array): Chunk[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE_BYTES; chunks.at(-1)?.type !== 'IEND';) {
    const end = at + 12 + (at + 4 <= bytes.length ? view.getUint32(at) : 0);
    if (end > bytes.length) throw new Error('it ends too soon');
    const type = strFromU8(bytes.subarray(at + 4, at + 8), true);
    if ((type === 'IHDR') !== (at === SIGNATURE_BYTES)) throw new Error('its header is out of place');
    if (NEEDED.includes(type)) chunks.push({ type, whole: bytes.subarray(at, end) });
    at = end;
  }
  return chunks;
}

/** Checks the header against the limits, and the data against the header. Returns whether the image has a palette. */
function checkSize(chunks: Chunk[]): boolean {
  const { buffer, byteOffset } = chunks[0].whole;
  const header = new DataView(buffer, byteOffset + 8, 13);
  const [width, height] = [header.getUint32(0), header.getUint32(4)];
  const [depth, colorType, interlaced] = [8, 9, 12].map((at) => header.getUint8(at));
  const channels = CHANNELS_BY_COLOR_TYPE[colorType];
  if (!channels) throw new Error(`it has the unknown colour type ${colorType}`);
  checkPixelCount('PNG', width, height);
  // The decoder also garbles interlaced pixels of less than a byte.
  if (depth < 8 && (colorType !== INDEXED || interlaced)) {
    throw new Refusal(
      `This PNG has only ${1 << depth} shades. Save the heightmap with 8 or 16 bits a pixel.`,
    );
  }
  const pixelBytes = Math.ceil((width * channels * depth) / 8) * height;
  checkDecodedBytes('PNG', pixelBytes);

  // Each row begins with a filter byte, and the passes of an interlaced image have up to twice the rows.
  const limit = pixelBytes + 2 * height + SPARE_BYTES;
  const data = chunks.filter(({ type }) => type === 'IDAT').map(({ whole }) => whole.subarray(8, -4));
  const length = zlibLength(joinBytes(data), limit);
  if (length > limit) {
    throw new Refusal(`This PNG unpacks to far more than the ${width} × ${height} pixels that it declares.`);
  }
  if (length < pixelBytes + height) throw new Error('rows are missing');
  return colorType === INDEXED;
}
