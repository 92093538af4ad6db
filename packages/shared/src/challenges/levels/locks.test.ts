import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Command } from '../../edits/command';
import type { GateRule } from '../../fixtures/gate';
import { playChallenge } from '../../testing/play-challenge';
import { add, place, pour, remove } from '../../testing/scenes';
import { generateChallenge } from './levels';

const FOR_BOATS: GateRule = { follows: 'boat' };

function gateAt(x: number, floor: number): Command {
  const box = [
    [x, floor, 28],
    [x, 9, 32],
  ] as const;
  return { tool: 'addFixture', fixture: { kind: 'gate', box, height: 10 - floor, rule: FOR_BOATS } };
}

function work(id: string, rule = FOR_BOATS): Command {
  return { tool: 'adjust', id, changes: { rule } };
}

function play(...commands: Command[]) {
  const status = playChallenge('locks', commands);
  return { ...status, why: status.goals.map(({ why }) => why).join(' ') };
}

test('with nothing done, the boat stops at the first step', () => {
  expect(play()).toMatchObject({ phase: 'lost', why: expect.stringMatching(/^Boat ran aground, 56 m from/) });
});

test('two long locks get the boat over, but drain the summit', () => {
  const { phase, why } = play(work('West gate'), work('East gate'), gateAt(21, 4), gateAt(74, 4));
  expect(phase).toBe('lost');
  expect(why).toMatch(/Boat reached the east harbour.*The summit pool fell under 1.9 m/);
});

test('two short locks in a deepened cut win two stars', () => {
  const west = [remove([25, 5, 28], [35, 6, 32]), gateAt(31, 5), work('West gate')];
  const east = [remove([60, 5, 28], [70, 6, 32]), gateAt(64, 5), work('East gate')];
  expect(play(...west, ...east)).toMatchObject({ phase: 'won', stars: 2 });
});

test('one lock up a narrow trench, and a timed flush down the steps, win three', () => {
  const west = [remove([25, 5, 30], [35, 6, 30]), gateAt(33, 5), work('West gate')];
  const flush = work('East gate', { follows: 'timer', shut: 45, open: 5 });
  expect(play(...west, flush)).toMatchObject({ phase: 'won', stars: 3 });
});

test('a tunnel, more water, a walled-off pool and another boat are refused', () => {
  const world = generateChallenge('locks');
  const cheats: [Command, RegExp][] = [
    [remove([25, 4, 30], [70, 6, 30]), /protected/],
    [add([40, 7, 28], [55, 10, 28]), /protected/],
    [pour([44, 11, 22], [50, 14, 28]), /does not allow/],
    [place('More', { kind: 'spring', at: [30, 8, 30] }), /does not allow a spring/],
    [place('Other', { kind: 'boat', at: [75, 6, 30] }), /does not allow a boat/],
    [{ tool: 'adjust', id: 'Boat', changes: { at: [85, 6, 30] } }, /has to stay/],
    [{ tool: 'adjust', id: 'Stream', changes: { rate: 50 } }, /has to stay/],
  ];
  for (const [command, reason] of cheats) expect(() => applyCommand(world, command)).toThrow(reason);
});
