import { expect, test } from 'vitest';
import { bedAt, sandImbalance } from '../../testing/sand-scenes';
import { depthsAt, holdsWithin } from '../../testing/scenes';
import { TICKS_PER_SECOND } from '../../water/units';
import { generateWorld } from './terrains';

test('the castle stands at low water, and the rising tide brings down its seaward towers', () => {
  // The beach is the same all along, so a narrow one will do.
  const world = generateWorld({ terrain: 'beach', size: [64, 32, 128] });
  const towers = (): number[] => [23, 41].map((x) => bedAt(world, x, 88));
  const built = towers();
  world.step(30 * TICKS_PER_SECOND);
  expect(towers()).toEqual(built);
  expect(depthsAt(world, 32, 85)[0]).toBe(0);
  expect(holdsWithin(world, 210, () => Math.max(...towers()) < built[0] - 3)).toBe(true);
  expect(depthsAt(world, 32, 85)[0]).toBeGreaterThan(0.5);
  expect(sandImbalance(world)).toBe(0);
});
