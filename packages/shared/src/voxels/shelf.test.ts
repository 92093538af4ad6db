import { expect, test } from 'vitest';
import { type Chunk, CHUNK_VOXELS, sameChunk } from './chunk';
import { unfold } from './runs';
import { Shelf } from './shelf';

const marked = (at: number): Chunk => new Uint8Array(CHUNK_VOXELS).fill(3, at, at + 1);

function shelfOf(chunks: Chunk[], mostOpen: number): Shelf {
  const shelf = new Shelf(chunks.length, mostOpen);
  chunks.forEach((chunk, index) => shelf.set(index, chunk));
  return shelf;
}

test('only the latest mixed chunks stay open, and the others read the same', () => {
  const chunks = [marked(0), marked(1), 5, marked(3)];
  const shelf = shelfOf(chunks, 2);
  expect([3, 2, 1, 0].map((index) => shelf.get(index) === chunks[index])).toEqual([true, true, true, false]);
  expect(chunks.every((chunk, index) => sameChunk(shelf.get(index), chunk))).toBe(true);
});

test('a chunk that is replaced does not come back from its old fold, but a pin keeps that', () => {
  const shelf = shelfOf([marked(0), marked(1)], 1);
  const pins = [shelf.pin(0), shelf.pin(1)];
  for (const index of [0, 1]) shelf.set(index, marked(10 + index));
  for (const index of [0, 1]) {
    expect(sameChunk(shelf.get(index), marked(10 + index))).toBe(true);
    expect(sameChunk(unfold(pins[index]()), marked(index))).toBe(true);
  }
});

test('frozen chunks stay as they were, open or folded', () => {
  const shelf = shelfOf([marked(0), marked(1)], 1);
  const frozen = shelf.freeze();
  for (const index of [0, 1]) shelf.set(index, 9);
  expect([0, 1].map((index) => sameChunk(frozen(index), marked(index)))).toEqual([true, true]);
});
