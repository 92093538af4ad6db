import { expect, test } from 'vitest';
import { type Chunk, CHUNK_VOXELS, sameChunk } from './chunk';
import { bytesOfChunk, ChunkCache } from './chunk-cache';
import { decodeChunk, encodeChunk } from './runs';

const marked = (at: number): Chunk => new Uint8Array(CHUNK_VOXELS).fill(3, at, at + 1);

function cacheOf(chunks: Chunk[], maxDecoded: number): ChunkCache {
  const cache = new ChunkCache(chunks.length, maxDecoded);
  chunks.forEach((chunk, index) => cache.set(index, chunk));
  return cache;
}

test('only the latest mixed chunks stay decoded, and the others read the same', () => {
  const chunks = [marked(0), marked(1), 5, marked(3)];
  const cache = cacheOf(chunks, 2);
  expect([3, 2, 1, 0].map((index) => cache.get(index) === chunks[index])).toEqual([true, true, true, false]);
  expect(chunks.every((chunk, index) => sameChunk(cache.get(index), chunk))).toBe(true);
});

test('a chunk that is replaced does not come back from its old encoding, but a snapshot keeps that', () => {
  const cache = cacheOf([marked(0), marked(1)], 1);
  const snapshots = [cache.snapshot(0), cache.snapshot(1)];
  for (const index of [0, 1]) cache.set(index, marked(10 + index));
  for (const index of [0, 1]) {
    expect(sameChunk(cache.get(index), marked(10 + index))).toBe(true);
    expect(sameChunk(decodeChunk(snapshots[index]()), marked(index))).toBe(true);
  }
});

test('frozen chunks stay as they were, decoded or not', () => {
  const cache = cacheOf([marked(0), marked(1)], 1);
  const frozen = cache.freeze();
  for (const index of [0, 1]) cache.set(index, 9);
  expect([0, 1].map((index) => sameChunk(frozen(index), marked(index)))).toEqual([true, true]);
});

test('the count of encoded bytes follows the chunks that are evicted, read and replaced', () => {
  const cache = cacheOf([marked(0), marked(1)], 1);
  const [first, second] = [marked(0), marked(1)].map((chunk) => bytesOfChunk(encodeChunk(chunk)));
  expect(cache.encodedBytes).toBe(first);
  cache.get(0);
  expect(cache.encodedBytes).toBe(first + second);
  cache.set(0, 9);
  expect(cache.encodedBytes).toBe(second);
});
