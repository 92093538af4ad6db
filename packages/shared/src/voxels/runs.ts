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
  const chunk = into?.fill(0) ?? new Uint8Array(CHUNK_VOXELS);
  const runs = encoded.length >> 1;
  for (let run = 0, at = 0; run < runs; run++) {
    const value = encoded[run];
    const end = at + encoded[runs + run] + 1;
    // Most runs are too short to repay a call of `fill`, and air is there already.
    if (value !== 0) for (; at < end; at++) chunk[at] = value;
    at = end;
  }
  return chunk;
}
