import { expect, test } from 'vitest';
import { breachLimits, breachPits } from './breach';

const [WIDTH, DEPTH, AXIS] = [120, 81, 40];
const LIMITS = breachLimits(5);

/** A valley of 5 m columns that falls toward +x, with something added to it. */
function valley(addedAt: (x: number, z: number) => number): Float64Array {
  return Float64Array.from({ length: WIDTH * DEPTH }, (_, i) => {
    const [x, z] = [i % WIDTH, Math.floor(i / WIDTH)];
    return 100 - 0.05 * x + 0.4 * Math.abs(z - AXIS) + addedAt(x, z);
  });
}

const bank = (from: number, to: number, height: number) => (x: number) => (x >= from && x < to ? height : 0);

test('each road across a valley is cut at the stream, and nothing else changes', () => {
  const before = valley((x) => bank(40, 43, 3)(x) + bank(70, 72, 4)(x));
  const heights = before.slice();
  expect(breachPits(heights, WIDTH, LIMITS)).toBe(2);
  const changed = [...heights.keys()].filter((i) => heights[i] !== before[i]);
  expect(changed).toEqual([40, 41, 42, 70, 71].map((x) => AXIS * WIDTH + x));
  const stream = [...heights.subarray(AXIS * WIDTH, (AXIS + 1) * WIDTH)];
  expect(stream).toEqual(stream.toSorted((a, b) => b - a));
  expect(breachPits(heights, WIDTH, LIMITS)).toBe(0);
});

test.each<[string, (x: number, z: number) => number]>([
  ['a high dam', bank(60, 63, 8)],
  ['a wide moraine', bank(60, 90, 3)],
  ['a quarry', (x, z) => (Math.hypot(x - 60, z - AXIS) < 6 ? -12 : 0)],
  ['a puddle', bank(60, 61, 0.12)],
])('%s stays', (_, addedAt) => {
  const heights = valley(addedAt);
  expect([breachPits(heights, WIDTH, LIMITS), heights]).toEqual([0, valley(addedAt)]);
});

test.each([
  ['a small pond is drained', 97.3, 1],
  ['a lake stays', 101, 0],
])('behind a low bank, %s', (_, surface, count) => {
  const heights = valley(() => 0).map((height, i) => {
    const x = i % WIDTH;
    return x < 60 ? Math.max(height, surface) : x < 62 ? Math.max(height, surface + 1) : height;
  });
  expect(breachPits(heights, WIDTH, LIMITS)).toBe(count);
});

test('a pit under the sea stays', () => {
  expect(breachPits(valley(bank(40, 43, 3)), WIDTH, LIMITS, 99)).toBe(0);
});

test('a long gorge that its columns have choked is opened', () => {
  // The walls rise at 1:1, and a sill of 40 m runs for 30 columns of 60 m.
  const heights = valley((x, z) => 60 * Math.abs(z - AXIS) + bank(50, 80, 40)(x));
  expect(breachPits(heights, WIDTH, breachLimits(60))).toBe(1);
  const stream = [...heights.subarray(AXIS * WIDTH, (AXIS + 1) * WIDTH)];
  expect(stream).toEqual(stream.toSorted((a, b) => b - a));
});

test('the search gives up on a map that is all pits of one depth', () => {
  const side = 120;
  const heights = Float64Array.from({ length: side * side }, (_, i) => (i + Math.floor(i / side)) % 2);
  const count = breachPits(heights, side, breachLimits(0.5));
  expect(count).toBeGreaterThan(100);
  expect(count).toBeLessThan(side * side * 0.25);
});
