/** Node's own zlib, which packs and unpacks a world's tiles several times as fast as JavaScript does. */
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Codec } from '@spillway/shared/packing';

/** A result that fits one of zlib's output buffers needs no joining, so those are this many times the input. */
const USUAL_RATIO = 3;

export const NATIVE_CODEC: Codec = {
  // A short result is a view into a larger buffer, which anything that kept the view would keep alive.
  deflate: (bytes) => new Uint8Array(deflateRawSync(bytes, { level: 3 })),
  inflate(bytes) {
    const chunkSize = Math.max(constants.Z_DEFAULT_CHUNK, USUAL_RATIO * bytes.length);
    const { buffer, byteOffset, length } = inflateRawSync(bytes, { chunkSize });
    // Unpacking a Buffer would give Buffers, whose `slice` makes no copy.
    return new Uint8Array(buffer, byteOffset, length);
  },
};
