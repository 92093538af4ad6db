/**
 * Measures the length of decompressed data without keeping the data. The decoders allocate whatever a stream tells them
 * to, so it is measured first. Each function stops soon after `limit`, and returns what it has counted.
 */
import { Unzlib } from 'fflate';

/** Deflate packs at most 1,032 to one, so a slice comes to 17 MB at worst. */
export const SLICE_BYTES = 16 * 1024;

export function zlibLength(bytes: Uint8Array, limit: number): number {
  let length = 0;
  const stream = new Unzlib((chunk) => (length += chunk.length));
  for (let at = 0; at < bytes.length && length <= limit; at += SLICE_BYTES) {
    stream.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
  }
  return length;
}

const [CLEAR, END, FIRST_FREE, CODES] = [256, 257, 258, 4096];

/** Measures TIFF's LZW. Each code makes an entry one byte longer than its own, so only the lengths need to be kept. */
export function lzwLength(bytes: Uint8Array, limit: number): number {
  const lengths = new Uint16Array(CODES).fill(1);
  let [length, free] = [0, FIRST_FREE];
  for (let bit = 0; length <= limit;) {
    const width = Math.min(32 - Math.clz32(free), 12);
    if (bit + width > bytes.length * 8) break;
    const at = bit >>> 3;
    const window = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
    const code = (window >> (24 - (bit & 7) - width)) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      free = FIRST_FREE;
      continue;
    }
    if (code >= free) throw new Error('its compressed data makes no sense');
    length += lengths[code];
    if (free < CODES) lengths[free++] = lengths[code] + 1;
  }
  return length;
}

export function packBitsLength(bytes: Uint8Array, limit: number): number {
  let length = 0;
  for (let at = 0; at < bytes.length && length <= limit;) {
    const header = bytes[at];
    length += header < 128 ? header + 1 : 257 - header;
    at += header < 128 ? header + 2 : 2;
  }
  return length;
}
