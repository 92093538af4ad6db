import { type Chunk, CHUNK_VOXELS } from './chunk';

/**
 * A chunk as it is sent, stored and cached: the value of each run of equal voxels, and then each run's length less
 * one. A uniform chunk stays a number, and one that runs would not shrink stays as it is.
 */
export type EncodedChunk = Uint8Array | number;

const MAX_RUN_LENGTH = 256;
const MAX_RUNS = CHUNK_VOXELS / 2 - 1;

const values = new Uint8Array(MAX_RUNS);
const lengths = new Uint8Array(MAX_RUNS);

/** A run is decoded in blocks of this many voxels. The next run overwrites what its last block has too many. */
const BLOCK = 16;
const decoded = new Uint8Array(CHUNK_VOXELS + BLOCK);
const decodedView = new DataView(decoded.buffer);

export function encodeChunk(chunk: Chunk): EncodedChunk {
  if (typeof chunk === 'number') return chunk;
  let runs = 0;
  for (let at = 0; at < CHUNK_VOXELS; runs++) {
    if (runs === MAX_RUNS) return chunk;
    const start = at;
    const value = chunk[at];
    const limit = Math.min(at + MAX_RUN_LENGTH, CHUNK_VOXELS);
    while (++at < limit && chunk[at] === value);
    values[runs] = value;
    lengths[runs] = at - start - 1;
  }
  const encoded = new Uint8Array(2 * runs);
  encoded.set(values.subarray(0, runs));
  encoded.set(lengths.subarray(0, runs), runs);
  return encoded;
}

/** With `into`, the voxels overwrite that array and no new one is made. */
export function decodeChunk(encoded: EncodedChunk, into?: Uint8Array): Chunk {
  if (typeof encoded === 'number' || encoded.length === CHUNK_VOXELS) return encoded;
  writeRuns(encoded, decodedView);
  const chunk = into ?? new Uint8Array(CHUNK_VOXELS);
  chunk.set(decoded.subarray(0, CHUNK_VOXELS));
  return chunk;
}

function writeRuns(encoded: Uint8Array, view: DataView): void {
  const runs = encoded.length >> 1;
  for (let run = 0, at = 0; run < runs; run++) {
    const word = Math.imul(encoded[run], 0x01010101);
    const end = at + encoded[runs + run] + 1;
    for (; at < end; at += BLOCK) {
      view.setInt32(at, word, true);
      view.setInt32(at + 4, word, true);
      view.setInt32(at + 8, word, true);
      view.setInt32(at + 12, word, true);
    }
    at = end;
  }
}
