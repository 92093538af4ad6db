import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Command } from '../../edits/command';
import { playChallenge } from '../../testing/play-challenge';
import { add, configure, place, pour, remove } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { generateChallenge } from './levels';

const wheel = (...at: Vec3): Command => ({ tool: 'addFixture', fixture: { kind: 'wheel', at } });

const play = (...commands: Command[]) => playChallenge('power', commands);

test('with nothing done, there is no power', () => {
  expect(play()).toMatchObject({
    phase: 'lost',
    verdict: expect.stringMatching(/^No water ran past a wheel/),
  });
});

test('wheels in a heap share one fall, and lose', () => {
  const { phase, verdict } = play(wheel(16, 14, 25), wheel(16, 14, 25), wheel(17, 14, 25), wheel(16, 14, 26));
  expect(phase).toBe('lost');
  expect(verdict).toMatch(/gave [789]\d.* kW of the 300 kW.* 4 m³\/s/);
});

test('a dam and three wheels down the ravine win two stars', () => {
  const dam = [add([11, 10, 26], [22, 19, 26]), remove([15, 19, 26], [17, 19, 26])];
  expect(play(...dam, wheel(16, 13, 27), wheel(18, 10, 33), wheel(18, 7, 39))).toMatchObject({
    phase: 'won',
    stars: 2,
  });
});

test('a channel to the crag and one wheel win three', () => {
  const channel = [remove([23, 20, 9], [35, 23, 10]), remove([34, 20, 11], [35, 23, 23])];
  expect(play(add([17, 20, 12], [25, 21, 12]), ...channel, wheel(35, 4, 24))).toMatchObject({
    phase: 'won',
    stars: 3,
  });
});

test('more water, a pump and a raised spring are refused', () => {
  const world = generateChallenge('power');
  const cheats: [Command, RegExp][] = [
    [pour([20, 22, 8], [24, 26, 12]), /does not allow/],
    [configure({ rain: 100 }), /sets its own water/],
    [place('Jet', { kind: 'fountain', at: [22, 20, 9], rate: 50 }), /does not allow a fountain/],
    [place('Pump', { kind: 'pump', at: [18, 5, 44], to: [22, 20, 9] }), /does not allow a pump/],
    [{ tool: 'adjust', id: 'Stream', changes: { rate: 40 } }, /has to stay as it is/],
    [add([21, 20, 3], [23, 28, 5]), /protected/],
  ];
  for (const [command, reason] of cheats) expect(() => applyCommand(world, command)).toThrow(reason);
});
