/** ESRI's LERC, which packs numbers and not bytes, and has a mask of its own. */
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- The package has no types, and other projects compile this file.
/// <reference path="./lerc.d.ts" />
import { strFromU8 } from 'fflate';
import { decodeZstandard, inflate, tooMuchData } from './decompress';
import type { BlockShape, Samples } from './samples';

/** The second of the LercParameters names a method that packs the result again. */
const OUTER_METHODS = [undefined, inflate, decodeZstandard];
/** A LERC blob is at most its raw samples, a mask and a header. */
const HEADER_BYTES = 1024;

export async function decodeLerc(
  packed: Uint8Array,
  shape: BlockShape,
  outerMethod: number,
): Promise<Samples> {
  const { width, rows, channels, bits } = shape;
  const count = width * rows * channels;
  const unpacked = await OUTER_METHODS[outerMethod]?.(packed, (count * bits) / 8 + HEADER_BYTES);
  const blob = new Uint8Array(unpacked ?? packed);
  const header = headerOf(blob);
  if (header.width * header.height * header.channels > width * shape.height * channels) throw tooMuchData();
  if (header.width !== width || header.height < rows) throw new Error('a block has the wrong size');

  const { default: Lerc } = await import('lerc');
  // The decoder would go on to any blob that follows, with no check of its size.
  const { pixels, mask } = Lerc.decode(blob.slice(0, header.length).buffer, {
    returnPixelInterleavedDims: true,
  });
  if (!mask && header.channels === channels) return pixels[0];
  // libtiff stores an alpha band that is only ever clear or opaque as the mask.
  const samples = new Float64Array(count).fill(255);
  for (let pixel = 0; pixel < width * rows; pixel++) {
    for (let channel = 0; channel < channels; channel++) {
      const at = pixel * channels + channel;
      if (mask?.[pixel] === 0) samples[at] = NaN;
      else if (channel < header.channels) samples[at] = pixels[0][pixel * header.channels + channel];
    }
  }
  return samples;
}

function headerOf(blob: Uint8Array): { height: number; width: number; channels: number; length: number } {
  if (strFromU8(blob.subarray(0, 6), true) !== 'Lerc2 ') throw new Error('a block is not LERC');
  const view = new DataView(blob.buffer);
  const version = view.getUint32(6, true);
  // Version 3 added a checksum before the fields, and version 4 a count of channels after the size.
  const field = (index: number): number => view.getUint32((version >= 3 ? 14 : 10) + 4 * index, true);
  const hasChannels = version >= 4;
  return {
    height: field(0),
    width: field(1),
    channels: hasChannels ? field(2) : 1,
    length: field(hasChannels ? 5 : 4),
  };
}
