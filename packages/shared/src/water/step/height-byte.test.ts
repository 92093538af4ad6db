import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeHeight, encodeHeight } from './height-byte';

/** 4m if e = 0, else (8 + m)·2^(e+1). */
const MAGNITUDES = Array.from({ length: 128 }, (_, code) => {
  const [e, m] = [Math.floor(code / 8), code % 8];
  return e === 0 ? 4 * m : (8 + m) * 2 ** (e + 1);
});

/** Finds the nearest byte by trying every magnitude. In a tie it takes the one further from 0. */
function nearest(height: number): number {
  const errors = MAGNITUDES.map((magnitude) => Math.abs(magnitude - Math.abs(height)));
  return Math.sign(height) * MAGNITUDES[errors.lastIndexOf(Math.min(...errors))] + 0;
}

test('each byte stands for its magnitude, up to 15 voxels', () => {
  expect(MAGNITUDES.map((_, code) => decodeHeight(code))).toEqual(MAGNITUDES);
  expect(MAGNITUDES.map((_, code) => decodeHeight(code + 128))).toEqual(MAGNITUDES.map((value) => 0 - value));
  expect(decodeHeight(127)).toBe(15 * 65536);
});

test('a height gets the nearest byte, with ties away from 0', () => {
  const ties = MAGNITUDES.slice(1).map((magnitude, i) => (magnitude + MAGNITUDES[i]) / 2);
  const any = fc.sample(fc.integer({ min: 0, max: 2 ** 30 }), { seed: 1, numRuns: 300 });
  const heights = [...ties, ...MAGNITUDES, ...any].flatMap((at) => [
    at - 1,
    at,
    at + 1,
    1 - at,
    0 - at,
    -1 - at,
  ]);
  expect(heights.map((height) => decodeHeight(encodeHeight(height)))).toEqual(heights.map(nearest));
  expect(heights.every((height) => encodeHeight(height) >>> 8 === 0)).toBe(true);
});
