import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { hashWords } from './mix';
import { pack, packDeflated, unpackDeflated } from './packing';

test.each([0, 1] as const)(
  'a value of over a megabyte comes back whole from deflate at level %i',
  (level) => {
    const bytes = new Uint8Array(1_100_000).fill(7, 1_090_000);
    const unpacked = unpackDeflated(deflateSync(pack(bytes), { level })) as Uint8Array;
    expect(hashWords(unpacked)).toBe(hashWords(bytes));
  },
);

test('bytes that were unpacked stay as they are when the next are', () => {
  const [first, second] = [1, 2].map(
    (byte) => unpackDeflated(packDeflated(Uint8Array.of(byte))) as Uint8Array,
  );
  expect([...first, ...second]).toEqual([1, 2]);
});
