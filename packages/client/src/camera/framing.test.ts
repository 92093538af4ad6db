import { expect, test } from 'vitest';
import { framingFor } from './framing';

const PHONE = { width: 400, height: 800 };

test('a view that has the whole page is left alone', () => {
  expect(framingFor(PHONE, { x: 0, y: 0, ...PHONE }, 1)).toEqual([0, 0, 1]);
});

test('a globe as wide as the page rises to the middle of the space above a bottom panel', () => {
  expect(framingFor(PHONE, { x: 0, y: 60, width: 400, height: 440 }, 1)).toEqual([0, -120, 1]);
});

test('the view shrinks to the space that is left, but to no less than half', () => {
  expect(framingFor(PHONE, { x: 0, y: 60, width: 400, height: 300 }, 1)).toEqual([0, -190, 0.75]);
  expect(framingFor(PHONE, { x: 0, y: 60, width: 400, height: 100 }, 1)).toEqual([0, -290, 0.5]);
});
