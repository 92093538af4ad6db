import { expect, test } from 'vitest';
import { Cadence } from './cadence';

test('tiles take their turns one after another, each with all that has built up since its last', () => {
  const cadence = new Cadence(3, 3);
  const advance = (ticks: number): (number | null)[] =>
    [0, 1, 2].map((tile) => cadence.advance(tile, ticks, 10 * ticks));
  expect([1, 1, 1, 1, 6, 1].map(advance)).toEqual([
    [10, null, null],
    [null, 20, null],
    [null, null, 30],
    [30, null, null],
    [60, 80, 70],
    [null, 10, null],
  ]);
});
