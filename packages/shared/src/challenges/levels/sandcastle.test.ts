import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Command } from '../../edits/command';
import { path, playChallenge } from '../../testing/play-challenge';
import { add, configure, place } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { generateChallenge } from './levels';

/** The dabs of a drag round the castle. */
function ring(radius: number, dabs: number): Vec3[] {
  return Array.from({ length: dabs }, (_, i) => {
    const angle = (2 * Math.PI * i) / dabs;
    return [Math.round(32 + radius * Math.sin(angle)), 8, Math.round(35 + radius * Math.cos(angle))];
  });
}

function packedWall(level: number): Command[] {
  return ring(12, 48).map((at) => ({ tool: 'sandTower', at, radius: 2.45, level }));
}

const GRASS = ring(12, 48).map((at): Command => ({
  tool: 'sand',
  at,
  radius: 2.45,
  amount: 0,
  binding: 'grass',
}));

test('with nothing built, the tide floods the court and takes the keep', () => {
  expect(playChallenge('sandcastle', [])).toMatchObject({
    phase: 'lost',
    verdict: expect.stringMatching(/^The court flooded .* The keep gave way/),
  });
});

test('a high wall of packed sand wins two stars', () => {
  expect(playChallenge('sandcastle', packedWall(7.7))).toMatchObject({ phase: 'won', stars: 2 });
});

test('a lower wall gives way, but wins three stars with grass on it', () => {
  expect(playChallenge('sandcastle', packedWall(7)).phase).toBe('lost');
  expect(playChallenge('sandcastle', [...packedWall(7), ...GRASS])).toMatchObject({ phase: 'won', stars: 3 });
});

test('a filled court, a ring of stone, a sink and a lower tide are refused', () => {
  const world = generateChallenge('sandcastle');
  const cheats: [Command, RegExp][] = [
    [{ tool: 'sandTower', at: [32, 8, 35], radius: 5, level: 7 }, /protected/],
    [add([30, 5, 40], [34, 7, 40]), /protected/],
    [path('wall', 1, 2, [25, 5, 28], [39, 5, 28], [39, 5, 42], [25, 5, 42], [25, 5, 28]), /budget/],
    [place('Drain', { kind: 'sink', at: [32, 5, 45] }), /does not allow/],
    [configure({ seaLevel: 0 }), /sets its own water/],
  ];
  for (const [command, reason] of cheats) expect(() => applyCommand(world, command)).toThrow(reason);
});
