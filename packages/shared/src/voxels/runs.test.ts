import { expect, test } from 'vitest';
import { seededRandom } from '../mix';
import { CHUNK_VOXELS } from './chunk';
import { decodeChunk, encodeChunk } from './runs';

test('a chunk is encoded as the values of its runs, and then their lengths less one', () => {
  const chunk = new Uint8Array(CHUNK_VOXELS).fill(7, 0, 3).fill(9, 3, 256);
  const air = (value: number) => new Array<number>(127).fill(value);
  expect([...(encodeChunk(chunk) as Uint8Array)]).toEqual([7, 9, ...air(0), 2, 252, ...air(255)]);
});

test.each([0.001, 0.1, 0.49, 0.5, 0.51, 1])(
  'a chunk whose voxels change with odds of %f comes back the same, and never grows',
  (odds) => {
    const random = seededRandom(1);
    let value = 0;
    const chunk = Uint8Array.from({ length: CHUNK_VOXELS }, () =>
      random() < odds ? ++value % 5 : value % 5,
    );
    const encoded = encodeChunk(chunk) as Uint8Array;
    expect(encoded.length).toBeLessThanOrEqual(CHUNK_VOXELS);
    expect((decodeChunk(encoded) as Uint8Array).join()).toBe(chunk.join());
  },
);

test('runs that would take just as many bytes as the chunk are not mistaken for it', () => {
  const pairs = Uint8Array.from({ length: CHUNK_VOXELS }, (_, i) => 1 + ((i >> 1) & 1));
  expect((decodeChunk(encodeChunk(pairs)) as Uint8Array).join()).toBe(pairs.join());
});
