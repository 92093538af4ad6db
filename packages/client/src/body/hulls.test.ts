import { add, flood, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { expect, test } from 'vitest';
import { wayOutOfHulls } from './hulls';
import { groundOf, TestPlayer } from './testing';

const lake = scene([32, 16, 16], add([0, 0, 0], [31, 7, 3]), flood([0, 0, 4], [31, 4, 15]));
const boatAt = (x: number, z: number): Parameters<typeof wayOutOfHulls>[0] => [
  { position: [x, 5, z], bow: [1, 0] },
];

/** Drives a boat along x at full speed, and returns where the player is as its middle passes them. */
function runOver(start: Vec3, boatZ: number): Vec3 {
  const player = new TestPlayer(lake, start);
  let boatX = 10;
  while (boatX < player.walker.cell[0]) {
    player.play(1 / 30);
    boatX += 3.5 / 30;
    const way = wayOutOfHulls(boatAt(boatX, boatZ), lake.space, player.walker.cell);
    if (way) player.walker.nudge(groundOf(lake), way);
    if (boatX > 30) break;
  }
  return player.walker.feet.toArray();
}

test('a boat pushes a swimmer aside, but never into a wall', () => {
  expect(runOver([16, 3.75, 10.2], 10)[2]).toBeCloseTo(11, 1);
  expect(runOver([16, 3.75, 4.5], 5)[2]).toBeGreaterThanOrEqual(4.3);
});

test('a boat passes over a diver and under a bridge, and parts with a body on its keel', () => {
  const wayFrom = (y: number) => wayOutOfHulls(boatAt(16, 10), lake.space, [16, y, 10]);
  expect([wayFrom(2.5), wayFrom(6)]).toEqual([null, null]);
  expect(wayFrom(3.75)?.map(Math.abs)).toEqual([0, 1]);
});
