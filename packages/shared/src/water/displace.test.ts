import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { add, depthsAt, flood, remove, scene } from '../testing/scenes';
import { displace } from './displace';
import { spanOf } from './slots';
import { ONE, SKY } from './units';

describe('an edit in a wet column', () => {
  const solid = (from: number, to: number) => add([1, from, 1], [1, to, 1]);
  const air = (from: number, to: number) => remove([1, from, 1], [1, to, 1]);
  const wet = (from: number, to: number) => flood([1, from, 1], [1, to, 1]);

  test.each<[string, Command[], Command, number[]]>([
    ['splits a basin, and lifts what it displaces', [wet(0, 9)], solid(4, 5), [6, 4]],
    ['splits a basin above its water', [wet(0, 2)], solid(8, 8), [0, 3]],
    ['merges two basins', [solid(4, 5), wet(0, 1), wet(6, 8)], air(4, 5), [5]],
    ['fills a cave, whose water goes to the sky basin', [solid(4, 5), wet(0, 2)], solid(0, 3), [3]],
    ['raises the floor of a cave that has room', [solid(8, 9), wet(0, 2)], solid(0, 3), [0, 3]],
    ['raises the floor of a cave that has too little', [solid(8, 9), wet(0, 5)], solid(0, 3), [2, 4]],
    ['lowers the floor', [solid(0, 3), wet(4, 6)], air(2, 3), [3]],
    ['opens a dry cave under the water', [solid(0, 5), wet(6, 8)], air(1, 2), [3, 0]],
    ['fills the column to the top of the world', [wet(0, 9)], solid(0, 15), [10]],
  ])('%s', (_, before, edit, depths) => {
    const world = scene([16, 16, 16], ...before);
    const ledger = { ...world.ledger };
    applyCommand(world, edit);
    expect(depthsAt(world, 1, 1)).toEqual(depths);
    expect(world.ledger).toEqual(ledger);
  });
});

test('any reshaping of a column keeps its water, and overfills no new basin', () => {
  const heights = fc.uniqueArray(fc.nat(40), { minLength: 1, maxLength: 9 });
  const column = heights.map((list) => {
    const edges = [SKY, ...list.sort((a, b) => b - a)];
    return Array.from({ length: edges.length >> 1 }, (_, i) => [edges[2 * i + 1], edges[2 * i]]);
  });
  const amounts = fc.array(fc.nat(20 * ONE), { minLength: 5, maxLength: 5 });
  fc.assert(
    fc.property(column, column, amounts, (before, after, amounts) => {
      const [spans, newSpans] = [before, after].map((runs) => runs.map(([low, high]) => spanOf(low, high)));
      const waters = amounts.slice(0, spans.length);
      const result = displace(spans, waters, newSpans);
      expect(result.reduce((a, b) => a + b)).toBe(waters.reduce((a, b) => a + b));
      after.forEach(([floor, ceiling], i) => {
        expect(result[i]).toBeGreaterThanOrEqual(0);
        if (!spans.includes(newSpans[i])) expect(result[i]).toBeLessThanOrEqual((ceiling - floor) * ONE);
      });
    }),
    { seed: 1, numRuns: 500 },
  );
});
