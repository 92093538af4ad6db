import { describe, expect, test } from 'vitest';
import { FIXTURE_KINDS } from '../../fixtures/fixture';
import { seededRandom } from '../../mix';
import { randomInteger } from '../../testing/random-edits';
import { add, depthsAt, flood, place, remove, scene, stepToRest } from '../../testing/scenes';
import { ONE } from '../../water/units';
import { applyCommand } from '../apply';

const GATE = place('gate', {
  kind: 'gate',
  box: [
    [8, 0, 0],
    [8, 7, 15],
  ],
});

describe('a gate', () => {
  test('holds water back, lets it down to its height, and is gone when dismantled', () => {
    const world = scene([16, 16, 16], GATE, flood([0, 0, 0], [7, 4, 15]));
    expect(stepToRest(world, 5)).toBe(true);
    expect(depthsAt(world, 9, 8)).toEqual([0]);

    applyCommand(world, { tool: 'adjust', id: 'gate', changes: { height: 4 } });
    world.step(1800);
    expect(depthsAt(world, 3, 8)[0]).toBeCloseTo(4, 1);
    expect(depthsAt(world, 12, 8)[0]).toBeCloseTo(8 / 7, 1);

    applyCommand(world, { tool: 'dismantle', id: 'gate' });
    expect(stepToRest(world, 6000)).toBe(true);
    expect(depthsAt(world, 8, 8)[0]).toBeCloseTo(2.5, 2);
  });

  test.each([
    ['in the open', []],
    ['in a drowned tunnel', [add([6, 0, 0], [10, 9, 15]), remove([6, 0, 4], [10, 7, 6])]],
  ])('keeps all the water, however it is worked, %s', (_, commands) => {
    const random = seededRandom(1);
    const world = scene(
      [16, 16, 16],
      ...commands,
      GATE,
      flood([0, 0, 0], [5, 15, 15]),
      flood([11, 0, 0], [15, 11, 15]),
    );
    for (let i = 0; i < 40; i++) {
      applyCommand(world, { tool: 'adjust', id: 'gate', changes: { height: randomInteger(random, 0, 8) } });
      world.step(randomInteger(random, 0, 20));
      expect(world.water.volume()).toBe((6 * 16 + 5 * 12) * 16 * ONE);
    }
    expect(world.ledger.taken).toBe(0);
  });
});

test('a world takes as many of a kind as the limit, and another once one is dismantled', () => {
  const gauge = (i: number) => place(`g${i}`, { kind: 'gauge', at: [1, 1, 1] });
  const world = scene([16, 16, 16], ...Array.from({ length: FIXTURE_KINDS.gauge.limit }, (_, i) => gauge(i)));
  expect(() => applyCommand(world, gauge(99))).toThrow('at most 16 gauges');
  applyCommand(world, { tool: 'dismantle', id: 'g0' });
  applyCommand(world, gauge(99));
  expect([world.fixtures.size, world.states.of('gauge').size]).toEqual([16, 16]);
});
