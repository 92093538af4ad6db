import { expect, test } from 'vitest';
import { placeSchema } from '../formats/spillway/place';
import { cellAt, coordinatesAt, cropPlace, northUpPlace, type Place, rescalePlace, WGS_84 } from './place';

const PLACE = northUpPlace(WGS_84, [1000, 500], [10, 20]);
const TURNED: Place = { system: null, transform: [1000, 4, 3, 500, 3, -4] };

test('a point is in the cell that holds it, and one on the outer edge is on the grid', () => {
  const cellOf = (x: number, y: number) => cellAt(PLACE, [4, 3], x, y);
  expect([cellOf(1025, 479), cellOf(1000, 500), cellOf(1040, 440)]).toEqual([
    [2, 1],
    [0, 0],
    [3, 2],
  ]);
  expect([cellOf(999, 490), cellOf(1010, 439), cellOf(NaN, 490)]).toEqual([null, null, null]);
  expect(cellAt(TURNED, [4, 3], 1000 + 2.5 * 4 + 1.5 * 3, 500 + 2.5 * 3 - 1.5 * 4)).toEqual([2, 1]);
});

test('a cropped and rescaled grid covers the same ground', () => {
  const part = rescalePlace(cropPlace(TURNED, 5, -1), 2, 0.5);
  expect(coordinatesAt(part, 3, 4)).toEqual(coordinatesAt(TURNED, 11, 1));
});

test.each<[string, object]>([
  ['cells of no area', { transform: [0, 1, 2, 0, 2, 4] }],
  ['an endless coordinate', { transform: [Infinity, 1, 0, 0, 0, -1] }],
  ['a key that is no number', { system: { name: 1 } }],
  ['a key past 16 bits', { system: { 70000: 1 } }],
  ['a code past 16 bits', { system: { 3072: 70000 } }],
  ['a long list', { system: { 2062: new Array(17).fill(0) } }],
  ['a long text', { system: { 1026: 'x'.repeat(9000) } }],
])('a stored place with %s is refused', (_, change) => {
  expect(placeSchema.safeParse(PLACE).success).toBe(true);
  expect(placeSchema.safeParse({ ...PLACE, ...change }).success).toBe(false);
});
