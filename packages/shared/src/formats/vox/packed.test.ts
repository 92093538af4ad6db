import { constants, deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { chunk, ints, model, voxFile } from '../../testing/vox';
import { readVox } from './read';

const packedFile = (size: number[], stream: Uint8Array) =>
  voxFile(chunk('SIZE', ints(...size)), chunk('TDCZ', ints(...size), [...stream]));
/** A model of 3 × 2 × 2, with x fastest and z slowest. */
const CELLS = Uint8Array.of(1, 0, 2, 0, 0, 3, 0, 0, 0, 4, 0, 0);

test.each([
  ['ends', constants.Z_FINISH],
  ['has no end mark', constants.Z_SYNC_FLUSH],
])('a packed model whose stream %s is the same as the plain one', (_, finishFlush) => {
  const plain = voxFile(model([3, 2, 2], [0, 0, 0, 1], [2, 0, 0, 2], [2, 1, 0, 3], [0, 1, 1, 4]));
  expect(readVox(packedFile([3, 2, 2], deflateSync(CELLS, { finishFlush })))).toEqual(readVox(plain));
});

test('a packed model that is too short or too large is refused', () => {
  expect(() => readVox(packedFile([3, 2, 3], deflateSync(CELLS)))).toThrow(/ends too soon/);
  expect(() => readVox(packedFile([999, 999, 9], deflateSync(CELLS)))).toThrow(/limit is 256 each way/);
});
