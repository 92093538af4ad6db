import { convertIndexedToRgb, decode, type DecodedPng, hasPngSignature } from 'fast-png';
import { LIMITS } from '../limits';
import { formatCount, Refusal } from '../refusal';

/** Heights in the file's own units, row by row from the top left. */
export interface Heightmap {
  width: number;
  height: number;
  values: Float32Array;
  min: number;
  max: number;
}

/** Reads a grey PNG at its full depth. Gamma and colour profiles are about light, so they are ignored. */
export function readHeightmapPng(bytes: Uint8Array): Heightmap {
  const png = decodePng(bytes);
  const { width, height } = png;
  const data = png.palette ? convertIndexedToRgb(png) : png.data;
  const channels = png.palette ? png.palette[0].length : png.channels;
  if (!png.palette && png.depth < 8) {
    throw new Refusal(
      `This PNG has only ${1 << png.depth} shades. Save the heightmap with 8 or 16 bits a pixel.`,
    );
  }
  const values = new Float32Array(width * height);
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const grey = data[i * channels];
    if (channels >= 3 && (data[i * channels + 1] !== grey || data[i * channels + 2] !== grey)) {
      throw new Refusal('This PNG is in colour. A heightmap is grey, with white for high ground.');
    }
    values[i] = grey;
    min = Math.min(min, grey);
    max = Math.max(max, grey);
  }
  return { width, height, values, min, max };
}

function decodePng(bytes: Uint8Array): DecodedPng {
  if (!hasPngSignature(bytes))
    throw new Refusal('This is not a PNG file. A heightmap is a grey PNG of 8 or 16 bits.');
  // The size is the first thing in the first chunk. The decoder would allocate whatever it claims.
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const [width, height] = bytes.length < 24 ? [0, 0] : [header.getUint32(16), header.getUint32(20)];
  if (width * height > LIMITS.heightmapPixels) {
    throw new Refusal(
      `This PNG is ${formatCount(width)} × ${formatCount(height)} pixels; the limit is ` +
        `${formatCount(LIMITS.heightmapPixels)} in all. Crop it or scale it down.`,
    );
  }
  try {
    if (width * height === 0) throw new Error('it has no pixels');
    return decode(bytes, { checkCrc: true });
  } catch (error) {
    throw new Refusal(`This PNG is damaged or cut short (${(error as Error).message}).`, { cause: error });
  }
}
