import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Command } from '../../edits/command';
import { path, playChallenge } from '../../testing/play-challenge';
import { add, place, remove } from '../../testing/scenes';
import { generateChallenge } from './levels';

/** Cuts through the ridge, from a column eastward and down to a sill. The lake stands at 10. */
function cut(x: number, width: number, sill = 10): Command {
  return remove([x, sill, 23], [x + width - 1, 12, 33]);
}

test('with nothing built, the storm overtops the dam and floods every house', () => {
  expect(playChallenge('spillway', [])).toMatchObject({
    phase: 'lost',
    verdict: expect.stringMatching(/0 of 5 houses stayed dry/),
  });
});

test('a cut in the east ridge that is just wide enough wins three stars', () => {
  expect(playChallenge('spillway', [cut(43, 8)])).toMatchObject({ phase: 'won', stars: 3 });
});

test('a lined channel through the dam wins one', () => {
  const channel = path('channel', 11, 3, [38, 10, 24], [38, 10, 32]);
  expect(playChallenge('spillway', [channel])).toMatchObject({ phase: 'won', stars: 1 });
});

test.each<[string, Command, number, RegExp]>([
  ['under the lake’s level drains it', cut(44, 6, 9), 12, /^The lake fell/],
  ['above the village floods it', cut(10, 10), 30, /^The farm flooded/],
  [
    'in the bare dam washes out',
    { tool: 'sand', at: [30, 13, 28], radius: 6, amount: -2 },
    40,
    /^The bakery flooded/,
  ],
])('a cut %s', (_, command, seconds, failure) => {
  expect(playChallenge('spillway', [command], seconds).failures).toMatch(failure);
});

test('a dam at the river’s mouth, a wall round the inn and a sink are refused', () => {
  const world = generateChallenge('spillway');
  const cheats: [Command, RegExp][] = [
    [add([38, 6, 12], [50, 14, 12]), /protected/],
    [add([24, 11, 12], [34, 14, 12]), /protected/],
    [place('Drain', { kind: 'sink', at: [20, 6, 19] }), /does not allow a sink/],
    [{ tool: 'adjust', id: 'River', changes: { catchment: 0 } }, /has to stay/],
  ];
  for (const [command, reason] of cheats) expect(() => applyCommand(world, command)).toThrow(reason);
});
