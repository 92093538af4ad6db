import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Command } from '../../edits/command';
import { path, playChallenge } from '../../testing/play-challenge';
import { add, place, pour } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { generateChallenge } from './levels';

const POOL: Vec3 = [18, 17, 32];
const CISTERN: Vec3 = [57, 12, 32];
const THROUGH_THE_VALLEY: Vec3[] = [POOL, [31, 7, 32], [38, 5, 32], [46, 7, 32], CISTERN];
const ROUND_THE_VALLEY: Vec3[] = [
  [19, 16, 32],
  [22, 15, 25],
  [28, 15, 18],
  [38, 14, 16],
  [47, 13, 18],
  [55, 12, 23],
  [60, 11, 27],
];

test('with nothing built, the mill has its water and the town has none', () => {
  expect(playChallenge('aqueduct', [])).toMatchObject({
    phase: 'lost',
    verdict: 'No water reached the cistern.',
  });
});

test.each([
  ['arches', 1, path('aqueduct', 3, 2, POOL, [57, 17, 32])],
  ['an inverted siphon', 2, path('pipe', 1, 1, ...THROUGH_THE_VALLEY)],
  ['a channel along the hillside', 3, path('channel', 2, 1, ...ROUND_THE_VALLEY)],
])('%s can win, with %i of three stars', (_, stars, conduit) => {
  expect(playChallenge('aqueduct', [conduit])).toMatchObject({ phase: 'won', stars });
});

test('a wide pipe from under the outlets robs the mill', () => {
  const { failures } = playChallenge('aqueduct', [path('pipe', 3, 1, [18, 16, 32], CISTERN)], 25);
  expect(failures).toMatch(/^The mill pond fell under/);
});

test('a bucket, a second spring, a smaller cistern and a mill that takes less are refused', () => {
  const world = generateChallenge('aqueduct');
  const cheats: [Command, RegExp][] = [
    [pour([59, 9, 30], [63, 11, 34]), /does not allow/],
    [place('More', { kind: 'spring', at: [57, 12, 32] }), /does not allow a spring/],
    [add([59, 9, 30], [62, 11, 34]), /protected/],
    [{ tool: 'adjust', id: 'Mill', changes: { rate: 0 } }, /has to stay/],
  ];
  for (const [command, reason] of cheats) expect(() => applyCommand(world, command)).toThrow(reason);
});
