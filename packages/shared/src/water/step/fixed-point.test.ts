import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exp2, hypot, log2, OCTAVE } from './fixed-point';

const RUNS = { seed: 1, numRuns: 2000 };
const anySize = (bits: number) =>
  fc.double({ min: 0, max: bits, noNaN: true }).map((power) => Math.floor(2 ** power));

test('log2 is right to 0.6% of its argument, and never falls as that rises', () => {
  fc.assert(
    fc.property(anySize(24), (value) => {
      expect(Math.abs(2 ** (log2(value) / OCTAVE) / value - 1)).toBeLessThan(0.006);
      expect(log2(value + 1)).toBeGreaterThanOrEqual(log2(value));
    }),
    RUNS,
  );
});

test('exp2 is right to 0.4%, and rounds what is under 1 to 0', () => {
  for (let logarithm = 12 * OCTAVE; logarithm <= 29 * OCTAVE; logarithm += 37)
    expect(Math.abs(exp2(logarithm) / 2 ** (logarithm / OCTAVE) - 1)).toBeLessThan(0.004);
  expect([exp2(-1), exp2(0), exp2(40 * OCTAVE)]).toEqual([0, 1, 2 ** 29]);
});

test('hypot is right to 3% in every direction, and to 0.6% along an axis or a diagonal', () => {
  for (let degrees = 0; degrees < 360; degrees++) {
    const [a, b] = [Math.cos, Math.sin].map((part) => Math.round(1e6 * part((degrees * Math.PI) / 180)));
    expect(Math.abs(hypot(a, b) / 1e6 - 1)).toBeLessThan(degrees % 45 === 0 ? 0.006 : 0.03);
  }
});
