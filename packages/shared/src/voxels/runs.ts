import { type Chunk, CHUNK_VOXELS } from './chunk';

/**
 * A chunk as it is sent, stored and put aside: the value of each run of equal voxels, and then each run's length less
 * one. A uniform chunk stays a number, and one that runs would not shrink stays as it is.
 */
export type Folded = Uint8Array | number;

const LONGEST_RUN = 256;
const MOST_RUNS = CHUNK_VOXELS / 2 - 1;

const values = new Uint8Array(MOST_RUNS);
const lengths = new Uint8Array(MOST_RUNS);

export function fold(chunk: Chunk): Folded {
  if (typeof chunk === 'number') return chunk;
  let runs = 0;
  for (let at = 0; at < CHUNK_VOXELS; runs++) {
    if (runs === MOST_RUNS) return chunk;
    const start = at;
    const value = chunk[at];
    const limit = Math.min(at + LONGEST_RUN, CHUNK_VOXELS);
    while (++at < limit && chunk[at] === value);
    values[runs] = value;
    lengths[runs] = at - start - 1;
  }
  const folded = new Uint8Array(2 * runs);
  folded.set(values.subarray(0, runs));
  folded.set(lengths.subarray(0, runs), runs);
  return folded;
}

export function unfold(folded: Folded): Chunk {
  if (typeof folded === 'number' || folded.length === CHUNK_VOXELS) return folded;
  const chunk = new Uint8Array(CHUNK_VOXELS);
  const runs = folded.length >> 1;
  for (let run = 0, at = 0; run < runs; run++) {
    const value = folded[run];
    const end = at + folded[runs + run] + 1;
    // Most runs are too short to repay a call of `fill`, and air is there already.
    if (value !== 0) for (; at < end; at++) chunk[at] = value;
    at = end;
  }
  return chunk;
}
