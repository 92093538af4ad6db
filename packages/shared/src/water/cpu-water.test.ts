import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { seededRandom } from '../mix';
import { WorldBuilder } from '../terrain/world-builder';
import { randomCommand } from '../testing/random-commands';
import { randomCaveWorld } from '../testing/random-worlds';
import {
  add,
  box,
  corruptBasin,
  depthsAt,
  flood,
  imbalance,
  remove,
  scene,
  stepToRest,
  STONE,
} from '../testing/scenes';
import { hashOf, type Simulation } from '../world/world';
import { ONE } from './units';

function shallowest({ grid, basins, water }: Simulation): number {
  let min = 0;
  for (let column = 0; column < grid.columnCount; column++) {
    for (const basin of basins.chain(column)) min = Math.min(min, water.state[basin]);
  }
  return min;
}

describe('the volume of water', () => {
  test('is exact, with no depth below 0, in random worlds under random edits', () => {
    const size = fc.tuple(
      fc.integer({ min: 16, max: 36 }),
      fc.integer({ min: 16, max: 70 }),
      fc.constant(17),
    );
    fc.assert(
      fc.property(fc.nat(), size, (seed, size) => {
        const [world, random] = [randomCaveWorld(seed, size), seededRandom(seed)];
        expect(world.ledger.start).toBeGreaterThan(0);
        for (let round = 0; round < 25; round++) {
          applyCommand(world, randomCommand(random, world));
          world.step(4);
          expect([imbalance(world), shallowest(world)]).toEqual([0, 0]);
        }
      }),
      { seed: 1, numRuns: 12, endOnFailure: true },
    );
  });

  test('is exact when the deepest water breaks into a pipe, at the most violent settings', () => {
    const world = scene([16, 256, 16], add([6, 1, 0], [9, 255, 15]), flood([0, 0, 0], [5, 255, 15]), {
      tool: 'configure',
      settings: { fluidity: 2047, slope: [35802, -35802] },
    });
    for (let round = 0; round < 40; round++) {
      if (round === 20) applyCommand(world, remove([6, 0, 0], [9, 255, 7]));
      world.step(10);
      expect([world.water.volume(), shallowest(world)]).toEqual([6 * 256 * 16 * ONE, 0]);
    }
    expect(depthsAt(world, 15, 0)[0]).toBeGreaterThan(10);
  });

  test('shows in the ledger when one unit goes missing', () => {
    const world = scene([16, 16, 16], flood([0, 0, 0], [3, 3, 3]));
    corruptBasin(world, 1, 1, 4 - 1 / ONE);
    world.step(20);
    expect(imbalance(world)).toBe(-1);
  });
});

describe('a lake at rest over a rough bed, with islands and a bridge', () => {
  function lake(seed: number, level: number) {
    const random = seededRandom(seed);
    const origin = { generator: 'test', version: 1, seed };
    const builder = new WorldBuilder({ name: 'Lake', size: [34, 20, 16], origin, scale: null });
    builder.layGround(() => [[random() * 12, STONE]]);
    builder.add(
      {
        box: [
          [0, 14, 6],
          [33, 14, 8],
        ],
      },
      STONE,
    );
    const world = builder.finish(() => level);
    // The timers of new roofed basins run down first. They move no water.
    for (let column = 0; column < world.grid.columnCount; column++) {
      for (const basin of world.basins.chain(column).slice(1)) world.water.state[basin + 1] = 0;
    }
    world.water.maySleep = false;
    return world;
  }
  const bits = ({ water: { state }, basins }: Simulation) =>
    [state.subarray(0, basins.firstTile), state.subarray(basins.firstPair)].join();

  test('changes no bit', () => {
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: ONE, max: 13 * ONE }), (seed, level) => {
        const world = lake(seed, level / ONE);
        const before = bits(world);
        world.step(10);
        expect(bits(world) === before).toBe(true);
      }),
      { seed: 1, numRuns: 10 },
    );
  });

  test('does change when one basin is a hundredth of a voxel too full', () => {
    const world = lake(1, 13);
    corruptBasin(world, 3, 3, depthsAt(world, 3, 3)[0] + 0.01);
    const before = bits(world);
    world.step(10);
    expect(bits(world) === before).toBe(false);
  });
});

describe('a U-tube', () => {
  const uTube = () =>
    scene(
      [30, 24, 16],
      add([0, 0, 0], [29, 23, 15]),
      remove([1, 1, 1], [2, 23, 2]),
      remove([27, 1, 1], [28, 23, 2]),
      remove([1, 1, 1], [28, 2, 2]),
      flood([1, 1, 1], [28, 2, 2]),
      flood([1, 1, 1], [2, 20, 2]),
    );

  test('levels to 0.02 voxel through a tunnel 24 long', () => {
    const world = uTube();
    expect(stepToRest(world, 6000)).toBe(true);
    const [[left], [right]] = [depthsAt(world, 1, 1), depthsAt(world, 28, 1)];
    expect(Math.abs(left - right)).toBeLessThan(0.02);
    // 8 shaft columns hold h each, and 48 tunnel columns 2 + (h − 2) / 16, of 4 × 20 + 52 × 2 in all.
    expect(left).toBeCloseTo((184 - 48 * (2 - 2 / 16)) / (8 + 48 / 16), 1);
  });

  test('does not level when it is plugged', () => {
    const world = uTube();
    // The plug would otherwise push water out on top, which runs into the far arm.
    applyCommand(world, { tool: 'drain', shape: box([15, 1, 1], [15, 2, 2]) });
    applyCommand(world, add([15, 1, 1], [15, 2, 2]));
    world.step(100);
    expect(depthsAt(world, 28, 1)).toEqual([2]);
  });
});

test('water at rest under a tilt rises by the slope for each column', () => {
  const world = scene([16, 16, 16], flood([0, 0, 0], [15, 3, 15]), {
    tool: 'configure',
    settings: { slope: [ONE / 8, -ONE / 16], inertia: 248 },
  });
  expect(stepToRest(world, 3000)).toBe(true);
  const depth = (x: number, z: number) => depthsAt(world, x, z)[0];
  expect((depth(15, 8) - depth(0, 8)) / 15).toBeCloseTo(1 / 8, 2);
  expect((depth(8, 15) - depth(8, 0)) / 15).toBeCloseTo(-1 / 16, 2);
});

test('a seiche has the period 2L / √(gH), within 3%', () => {
  const origin = { generator: 'test', version: 1, seed: 0 };
  const builder = new WorldBuilder({ name: 'Tank', size: [32, 16, 16], origin, scale: null });
  const world = builder.finish((x) => 4 + 0.2 * Math.cos((Math.PI * (x + 0.5)) / 32));
  // The two walls differ most after half a period. Either alone also feels the second harmonic.
  const tilts = Array.from(
    { length: 220 },
    () => (world.step(1), depthsAt(world, 0, 8)[0] - depthsAt(world, 31, 8)[0]),
  );
  const seconds = (2 * (tilts.indexOf(Math.min(...tilts)) + 1)) / 30;
  expect(Math.abs(seconds / (64 / Math.sqrt(9.81 * 4)) - 1)).toBeLessThan(0.03);
});

describe('sleep', () => {
  test.each([4, 5, 6])('comes to a cave world that is left alone (seed %i)', (seed) => {
    const world = randomCaveWorld(seed, [16, 16, 16]);
    world.step(30);
    expect(world.water.asleep).toBe(false);
    expect(stepToRest(world, 20 * 60 * 30)).toBe(true);

    const atRest = hashOf(world);
    world.water.maySleep = false;
    world.step(5);
    expect([hashOf(world), imbalance(world)]).toEqual([atRest, 0]);
  });

  /** Plays the same edits into a world that may sleep and one that may not. Water starts in one of five tiles. */
  function race(seed: number, meddle?: (sleeper: Simulation) => void) {
    const random = seededRandom(seed);
    const build = () => scene([160, 16, 16], add([20, 2, 0], [70, 2, 7]), flood([0, 0, 0], [27, 9, 15]));
    const [sleeper, waker] = [build(), build()];
    waker.water.maySleep = false;
    let skipped = 0;
    for (let tick = 0; tick < 150; tick++) {
      if (tick % 25 === 24) {
        const command = randomCommand(random, sleeper);
        for (const world of [sleeper, waker]) applyCommand(world, command);
      }
      meddle?.(sleeper);
      skipped += 5 - sleeper.water.awakeTiles().length;
      for (const world of [sleeper, waker]) world.step(1);
      if (hashOf(sleeper) !== hashOf(waker)) return { same: false, skipped };
    }
    return { same: true, skipped };
  }

  test.each([1, 2])('changes no bit of the result (seed %i)', (seed) => {
    const { same, skipped } = race(seed);
    expect(same).toBe(true);
    expect(skipped).toBeGreaterThan(0);
  });

  test('that comes too soon is caught', () => {
    const forceSleep = ({ water, basins }: Simulation) =>
      water.state.fill(0, basins.firstTile, basins.firstPair);
    expect(race(1, forceSleep).same).toBe(false);
  });
});
