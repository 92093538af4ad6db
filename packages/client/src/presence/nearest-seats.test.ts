import { expect, test } from 'vitest';
import { NearestSeats } from './nearest-seats';

const ranked = (...ranks: number[]) => new Map(ranks.entries());

test('free places are given at once, and later go to the nearest, unless those are only a little nearer', () => {
  const seats = new NearestSeats(2);
  const shown = () => [0, 1, 2].filter((seat) => seats.want(seat, true));
  expect(shown()).toEqual([0, 1]);
  expect(seats.hasRoomForAll).toBe(false);
  expect(seats.choose(ranked(1, 10, 9))).toEqual([]);
  expect(seats.choose(ranked(1, 10, 5))).toEqual([2, 1]);
  expect(shown()).toEqual([0, 2]);

  seats.want(0, false);
  expect(seats.choose(ranked(1, 10, 5))).toEqual([1]);
  expect(seats.hasRoomForAll).toBe(true);
});
