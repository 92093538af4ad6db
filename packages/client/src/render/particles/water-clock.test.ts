import { expect, test } from 'vitest';
import { WaterClock } from './water-clock';

/** The steps that a clock shows, one tick of the page at a time, as the world takes these. */
function shown(speed: number, taken: number[]): number[] {
  const clock = new WaterClock(0);
  let tick = 0;
  return taken.map((steps) => clock.advance(1, (tick += steps), speed));
}

const repeated = (steps: number, count: number) => new Array<number>(count).fill(steps);

test('steps that arrive unevenly are shown evenly, at any speed', () => {
  expect(shown(1, [2, 0, 1, 2, 0, 3, 0, 0])).toEqual(repeated(1, 8));
  expect(shown(4, [8, 0, 4, 8, 0])).toEqual(repeated(4, 5));
});

test('a paused world shows only its single steps, and a world at rest runs on', () => {
  expect(shown(0, [1, ...repeated(0, 40)])).toEqual([1, ...repeated(0, 40)]);
  expect(shown(2, repeated(0, 40)).slice(-20)).toEqual(repeated(2, 20));
});

test('a jump of an hour is shown as at most 64 steps', () => {
  expect(shown(0, [108_000, ...repeated(0, 99)]).reduce((a, b) => a + b)).toBe(64);
});
