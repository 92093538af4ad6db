/** What the terms of a link's velocity are for. `npm run validate` compares the whole with theory. */
import { describe, expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import type { Command } from '../../edits/command';
import { add, configure, depthsAt, flood, place, scene, stepToRest } from '../../testing/scenes';
import type { Simulation } from '../../world/world';
import { velocityOf } from '../current';
import { ONE } from '../units';
import { TIGHT_TICKS } from './constants';

const lowestDepths = (world: Simulation): number[] =>
  world.grid.columnsOf(0).map((column) => world.water.state[world.basins.chain(column).at(-1)!]);

describe('a river past a pier', () => {
  const river = (...commands: Command[]): number[] => {
    const world = scene([32, 16, 16], add([12, 0, 6], [13, 15, 8]), ...commands);
    // A new roof counts as tight at first.
    world.step(TIGHT_TICKS);
    applyCommand(world, flood([0, 0, 0], [31, 1, 15]));
    applyCommand(world, configure({ sides: { east: 'drain' } }));
    applyCommand(world, place('spring', { kind: 'spring', at: [2, 0, 4], rate: 30 }));
    world.step(600);
    return lowestDepths(world);
  };
  const deck = (y: number): Command => add([10, y, 0], [20, y, 15]);

  test('runs under a dry bridge as if it were not there, to a thousandth of a voxel', () => {
    const [open, bridged] = [river(), river(deck(6))];
    expect(Math.max(...open.map((depth, i) => Math.abs(depth - bridged[i])))).toBeLessThan(ONE / 1000);
  });

  test('is held back by a bridge that it reaches', () => {
    expect(river(deck(1))[0]).toBeGreaterThan(river()[0] + ONE / 10);
  });
});

test('a ripple on deep water that races down a slant does not grow', () => {
  const world = scene(
    [96, 64, 96],
    flood([0, 0, 0], [95, 5, 95]),
    configure({ roughness: 0, slope: [ONE / 2, ONE / 2] }),
  );
  world.step(75);
  applyCommand(world, { tool: 'rain', at: [52, 0, 52], radius: 0, depth: 0.1 });
  world.step(15);
  const depths = Array.from({ length: 16 }, (_, i) => depthsAt(world, 50 + i, 56)[0]);
  expect(Math.max(...depths.map((depth) => Math.abs(depth - 6)))).toBeLessThan(0.05);
});

test('a river meets a held sea at the level of that sea, however much it carries', () => {
  const world = scene(
    [48, 16, 16],
    add([0, 0, 0], [47, 15, 6]),
    add([0, 0, 9], [47, 15, 15]),
    add([0, 0, 7], [0, 15, 8]),
    flood([1, 0, 7], [47, 5, 8]),
    configure({ edges: 'sea', seaLevel: 6 * ONE, roughness: 0.01 }),
    place('spring', { kind: 'spring', at: [2, 0, 7], rate: 40 }),
  );
  world.step(9000);
  const column = world.grid.columnAt(44, 7);
  expect(velocityOf(world.water, column, column)[0]).toBeCloseTo(20 / 6, 1);
  expect(depthsAt(world, 44, 7)[0]).toBeCloseTo(6, 1);
});

describe('thin water', () => {
  const shower: Command = { tool: 'rain', at: [8, 0, 8], radius: 30, depth: 0.002 };

  test('stays on a level terrace, so that its world sleeps', () => {
    const world = scene([16, 16, 16], add([0, 0, 0], [11, 0, 15]), shower);
    expect(stepToRest(world, 300)).toBe(true);
    expect(depthsAt(world, 4, 8)[0]).toBeCloseTo(0.002, 4);
  });

  test('runs down a slope', () => {
    const world = scene([16, 16, 16], shower);
    applyCommand(world, configure({ slope: [ONE / 10, 0] }));
    world.step(3000);
    expect(depthsAt(world, 4, 8)[0]).toBeLessThan(0.0005);
  });
});
