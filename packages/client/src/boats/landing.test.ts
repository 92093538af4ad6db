import type { Command } from '@spillway/shared/edits/command';
import { add, scene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { groundOf } from '../body/testing';
import { landingFrom } from './landing';

/** The boat points south, on water that stands 1.8 deep. */
const landingAt = (x: number, ...commands: Command[]) =>
  landingFrom(groundOf(scene([32, 16, 32], ...commands)), [x, 1.8, 16], [0, 1]);

test('a player gets off onto the nearer bank', () => {
  const [x, y] = landingAt(16, add([0, 0, 0], [12, 1, 31]), add([18, 0, 0], [31, 2, 31]));
  expect([Math.floor(x), y]).toEqual([18, 3]);
});

test.each<[string, Command[]]>([
  ['no bank is near', [add([22, 0, 0], [31, 2, 31])]],
  ['the ground is under water', [add([17, 0, 0], [31, 0, 31])]],
  ['a wall stands before the bank', [add([13, 0, 0], [13, 1, 31]), add([14, 0, 0], [14, 9, 31])]],
])('a player gets off into the water beside the boat when %s', (_, commands) => {
  const [x, y, z] = landingAt(16, ...commands);
  expect([Math.abs(x - 16), y, z].map(Math.fround)).toEqual([1.5, 1.8, 16].map(Math.fround));
  expect(x).toBeGreaterThan(commands.length > 1 ? 16 : 0);
});

test("a player does not get off past the world's edge", () => {
  expect(landingAt(0.7)[0]).toBeGreaterThan(0.5);
});
