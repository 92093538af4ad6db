import { hashInt32s, mix } from '../mix';
import { TILE, TILE_COLUMNS } from '../world/grid';

export const AIR = 0;
export const CHUNK_VOXELS = TILE * TILE_COLUMNS;

/** 32³ voxels, column by column so that a vertical run is contiguous; or one number, if all are the same. */
export type Chunk = Uint8Array | number;

/** Where a column's 32 voxels start in any chunk of its tile. */
export function columnOffset(column: number): number {
  return (column & (TILE_COLUMNS - 1)) * TILE;
}

/** A copy that can be written to. */
export function expand(chunk: Chunk): Uint8Array {
  return typeof chunk === 'number' ? new Uint8Array(CHUNK_VOXELS).fill(chunk) : new Uint8Array(chunk);
}

function wordsOf(chunk: Uint8Array): Int32Array {
  return new Int32Array(chunk.buffer, chunk.byteOffset, CHUNK_VOXELS / 4);
}

/** Turns a chunk of equal voxels into one number. Chunks are always kept and hashed in this form. */
export function compact(chunk: Chunk): Chunk {
  if (typeof chunk === 'number') return chunk;
  const [words, alike] = [wordsOf(chunk), Math.imul(chunk[0], 0x01010101)];
  for (let i = 0; i < words.length; i++) if (words[i] !== alike) return chunk;
  return chunk[0];
}

export function sameChunk(a: Chunk, b: Chunk): boolean {
  if (typeof a === 'number' || typeof b === 'number') return a === b;
  const [first, second] = [wordsOf(a), wordsOf(b)];
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}

export function hashChunk(chunk: Chunk): number {
  if (typeof chunk === 'number') return mix(chunk);
  return hashInt32s(wordsOf(chunk));
}

/** A column's voxels in this chunk as a word: bit y is set where it is solid. */
export function solidBits(chunk: Chunk, column: number): number {
  if (typeof chunk === 'number') return chunk === AIR ? 0 : -1;
  const offset = columnOffset(column);
  let bits = 0;
  // 0 − voxel is negative for any solid one.
  for (let y = 0; y < TILE; y++) bits |= ((0 - chunk[offset + y]) >>> 31) << y;
  return bits;
}

/** Writes the `solidBits` of all a chunk's columns to an array. It takes four voxels at a time. */
export function writeSolidBits(chunk: Chunk, to: Int32Array): void {
  if (typeof chunk === 'number') return void to.fill(solidBits(chunk, 0));
  const words = wordsOf(chunk);
  for (let column = 0, at = 0; column < TILE_COLUMNS; column++) {
    let bits = 0;
    for (let y = 0; y < TILE; y += 4) {
      const word = words[at++];
      // The sum sets the top bit of each byte that is not 0, and the product gathers those four bits.
      const tops = (((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080;
      bits |= (Math.imul(tops, 0x00204081) >>> 28) << y;
    }
    to[column] = bits;
  }
}
