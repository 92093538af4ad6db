/**
 * Measures the length of decompressed data without keeping the data. The decoders allocate whatever a stream tells them
 * to, so it is measured first. It stops soon after `limit`, and returns what it has counted.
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
