import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { imbalance, stepToRest } from '../../testing/scenes';
import { TIGHT_TICKS } from '../../water/step/constants';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { generateWorld } from './terrains';

test.each([1, 2, 3])('with its spring gone, the island of seed %i is at rest from the start', (seed) => {
  const world = generateWorld({ terrain: 'island', size: [96, 48, 96], seed });
  applyCommand(world, { tool: 'dismantle', id: 'Spring' });
  expect(world.settings.edges).toBe('sea');
  const depths = () => world.water.state.slice(0, world.grid.columnCount).join();
  const before = depths();
  // The basins under the jetty and the trees run their timers down first.
  expect(stepToRest(world, TIGHT_TICKS + 1)).toBe(true);
  expect(depths()).toBe(before);
  expect(world.ledger).toMatchObject({ added: 0, taken: 0 });
});

test('the stream reaches the sea, which takes its water away', () => {
  const world = generateWorld({ terrain: 'island', size: [64, 32, 64] });
  world.step(40 * TICKS_PER_SECOND);
  const before = world.water.volume();
  world.step(10 * TICKS_PER_SECOND);
  // The spring gave 40 voxels in that time.
  expect(Math.abs(world.water.volume() - before) / ONE).toBeLessThan(8);
  expect(imbalance(world)).toBe(0);
});
