import { expect, test } from 'vitest';
import { RoundRobin, roundsForAll } from './round-robin';

test('every tile of a small world has priority, seen or not', () => {
  const { tiles, ticks, priorityCount } = new RoundRobin(64).next([9], 2);
  expect([new Set(tiles).size, priorityCount, new Set(ticks)]).toEqual([64, 64, new Set([2])]);
});

test('in a large world the seen tiles go every time, and the rest by turns that lose no tick', () => {
  const roundRobin = new RoundRobin(1536);
  const told = new Map<number, number>();
  for (let round = 1; round <= 3 * roundsForAll(1536); round++) {
    const { tiles, ticks, priorityCount } = roundRobin.next([700, 5], 3);
    expect([...tiles.subarray(0, priorityCount)]).toEqual([700, 5]);
    expect(tiles.length).toBeLessThan(1536 / 10);
    tiles.forEach((tile, i) => told.set(tile, (told.get(tile) ?? 0) + ticks[i]));
    expect(new Set([...tiles].map((tile) => told.get(tile)))).toEqual(new Set([3 * round]));
    if (round === roundsForAll(1536)) expect(told.size).toBe(1536);
  }
});
