import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { imbalance } from '../../testing/scenes';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { generateWorld } from './terrains';

test('the U-bend delivers to the sink beyond the hill, once the sluice is open', () => {
  const world = generateWorld({ terrain: 'caves', size: [96, 48, 64] });
  world.step(10 * TICKS_PER_SECOND);
  expect(world.ledger.taken).toBe(0);
  applyCommand(world, { tool: 'adjust', id: 'Sluice', changes: { height: 0 } });
  // The first rush splashes out of the well, long before the bend is full.
  world.step(30 * TICKS_PER_SECOND);
  const splashed = world.ledger.taken;
  world.step(5 * TICKS_PER_SECOND);
  expect((world.ledger.taken - splashed) / ONE).toBeGreaterThan(50);
  expect(imbalance(world)).toBe(0);
});
