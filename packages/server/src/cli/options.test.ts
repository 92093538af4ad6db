import { expect, test } from 'vitest';
import { rectangle, threeSides } from './options';

test('a list of numbers is read as it is typed, and as PowerShell passes it on', () => {
  for (const text of ['192,64,192', '192 64 192']) expect(threeSides(text)).toEqual([192, 64, 192]);
  for (const text of ['0,5,40,30', '0 5 40 30']) expect(rectangle(text)).toEqual([0, 5, 40, 30]);
  expect(() => threeSides('192 64')).toThrow(/a width, a height and a depth/);
  expect(() => rectangle('0 5 0 30')).toThrow(/a left, a top/);
});
