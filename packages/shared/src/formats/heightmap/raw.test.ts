import { expect, test } from 'vitest';
import { readMap } from '../../testing/files';

const heights = Array.from({ length: 36 }, (_, i) => 40_000 + 37 * i);
const little = Buffer.from(Uint16Array.from(heights).buffer);

test.each([
  ['hills.r16', little, [6, 6], heights, /16 bits, little-endian/],
  ['HILLS.RAW', Buffer.from(little).swap16(), [6, 6], heights, /16 bits, big-endian/],
  ['hills 9x4.raw', little, [9, 4], heights, /9 × 4 samples/],
  ['hills.raw', Uint8Array.of(1, 2, 3, 4), [2, 2], [1, 2, 3, 4], /8 bits/],
  ['hills.r32', Buffer.from(Float32Array.of(0, 0.25, 0.5, 1).buffer), [2, 2], [0, 0.25, 0.5, 1], /32 bits/],
])('%s is read, and its guess is said', async (name, bytes, size, values, note) => {
  const map = await readMap([{ name, bytes }]);
  expect([[map.width, map.height], [...map.values], map.inMetres]).toEqual([size, values, false]);
  expect(map.notes?.[0]).toMatch(note);
});

test('a raw file that is no square is refused with the cure', async () => {
  await expect(readMap([{ name: 'a.r16', bytes: little.subarray(2) }])).rejects.toThrow(/size in its name/);
});
