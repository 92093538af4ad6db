import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Source } from '../../fixtures/source';
import { depthsAt, imbalance } from '../../testing/scenes';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import type { Simulation } from '../../world/world';
import { generateWorld } from './terrains';

const SIZE = [128, 64, 128];

/**
 * Measures the water below the bridge: the flooded columns in the open, and the water under a roof, which is the
 * cave's.
 */
function downstream(world: Simulation) {
  let [wet, cave] = [0, 0];
  for (let z = 84; z < 128; z++) {
    for (let x = 0; x < 128; x++) {
      const [open, ...roofed] = depthsAt(world, x, z);
      wet += Number(open > 0.01);
      for (const depth of roofed) cave += depth;
    }
  }
  return { wet, cave };
}

test('the river takes what the spring gives to the sink, and keeps to its bed', () => {
  const world = generateWorld({ size: SIZE });
  const { rate } = world.fixtures.get('Spring') as Source;
  const [lake] = depthsAt(world, 64, 30);
  world.step(40 * TICKS_PER_SECOND);
  const before = world.ledger.taken;
  world.step(10 * TICKS_PER_SECOND);

  expect((world.ledger.taken - before) / ONE / 10 / rate).toBeCloseTo(1, 1);
  expect(world.states.of('gauge').get('Gauge')!.recent.at(-1)![2] / ONE / rate).toBeCloseTo(1, 1);
  expect(depthsAt(world, 64, 30)[0]).toBeCloseTo(lake, 1);
  // The bed is four columns wide, with a ledge to each side.
  expect(downstream(world).wet).toBeLessThanOrEqual(44 * 6);
  expect([downstream(world).cave, imbalance(world)]).toEqual([0, 0]);
});

test('a hole in the dam floods the cave and the village', () => {
  const world = generateWorld({ size: SIZE });
  applyCommand(world, { tool: 'remove', shape: { sphere: [64, 15, 52], radius: 6.45 } });
  world.step(30 * TICKS_PER_SECOND);
  const { wet, cave } = downstream(world);
  expect(wet).toBeGreaterThan(44 * 20);
  expect(cave).toBeGreaterThan(20);
});
