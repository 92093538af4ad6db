import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Source } from '../../fixtures/source';
import { depthsAt, imbalance } from '../../testing/scenes';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import type { Simulation } from '../../world/world';
import { generateWorld } from './terrains';

const SIZE = [128, 64, 128];
/** The first row that is past the bridge, and the first that is past the cave. */
const [BELOW_BRIDGE, VILLAGE] = [84, 99];

/** Measures the water below the bridge: the flooded columns in the open, and the water in the cave and under eaves. */
function downstream(world: Simulation) {
  const found = { wet: 0, cave: 0, eaves: 0 };
  for (let z = BELOW_BRIDGE; z < 128; z++) {
    for (let x = 0; x < 128; x++) {
      const [open, ...roofed] = depthsAt(world, x, z);
      found.wet += Number(open > 0.01);
      for (const depth of roofed) found[z < VILLAGE ? 'cave' : 'eaves'] += depth;
    }
  }
  return found;
}

test('from the start, the river takes what the spring gives to the sink, and keeps to its bed', () => {
  const world = generateWorld({ size: SIZE });
  const { rate } = world.fixtures.get('Spring') as Source;
  const [lake] = depthsAt(world, 64, 30);
  const discharges = () =>
    world.states
      .of('gauge')
      .get('Gauge')!
      .recent.map(([, , discharge]) => discharge / ONE / rate);
  world.step(20 * TICKS_PER_SECOND);
  const before = world.ledger.taken;
  world.step(5 * TICKS_PER_SECOND);

  // The river is already running in the first second. Only the fall starts dry, which sends one small wave down it.
  expect(Math.min(...discharges())).toBeGreaterThan(0.75);
  expect(Math.max(...discharges())).toBeLessThan(1.5);
  expect(discharges().at(-1)).toBeCloseTo(1, 1);
  expect((world.ledger.taken - before) / ONE / 5 / rate).toBeCloseTo(1, 1);
  expect(Math.abs(depthsAt(world, 64, 30)[0] - lake)).toBeLessThan(0.01);
  // The bed is four columns wide, with a ledge to each side.
  const { wet, cave, eaves } = downstream(world);
  expect(wet).toBeLessThanOrEqual(44 * 6);
  expect([cave, eaves, imbalance(world)]).toEqual([0, 0, 0]);
});

test('the boat goes over the fall on a course of south, and drifts on to the sink', () => {
  const world = generateWorld({ size: SIZE });
  const { at: sink } = world.fixtures.get('Sink') as Source;
  const sail = (course: 'south' | 'drift', seconds: number) => {
    applyCommand(world, { tool: 'adjust', id: 'Boat', changes: { course } });
    world.step(seconds * TICKS_PER_SECOND);
  };
  sail('south', 7);
  sail('drift', 20);
  const [x, , z] = world.states.of('boat').get('Boat')!.position;
  expect(Math.hypot(x - sink[0], z - sink[2])).toBeLessThan(5);
});

test('a wide hole in the dam floods the cave and the village', () => {
  const world = generateWorld({ size: SIZE });
  applyCommand(world, { tool: 'remove', shape: { sphere: [64, 15, 52], radius: 6.45 } });
  world.step(30 * TICKS_PER_SECOND);
  const { wet, cave, eaves } = downstream(world);
  expect(wet).toBeGreaterThan(44 * 20);
  expect(cave).toBeGreaterThan(20);
  expect(eaves).toBeGreaterThan(20);
});
