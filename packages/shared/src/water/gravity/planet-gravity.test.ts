import { describe, expect, test } from 'vitest';
import { rayToward } from '../../angles';
import { applyCommand } from '../../edits/apply';
import { WorldBuilder } from '../../terrain/world-builder';
import { configure, imbalance, oceanScene, scene, stepToRest, testPlanet } from '../../testing/scenes';
import { dot } from '../../vector';
import { openImage, takeImage } from '../../world/image';
import { EARTH } from '../../world/planet';
import { hashOf, type Simulation } from '../../world/world';
import { DEFAULT_GRAVITY, METRICS } from '../settings';
import { ONE } from '../units';
import { bodyOf } from './gravity';
import { moonOf, overflowUnder, spinLevels } from './planet-gravity';

/** The range of the rest levels, in metres. */
function rangeOf({ water: { rest } }: Simulation): number {
  return ((Math.max(...rest) - Math.min(...rest)) / ONE) * 1000;
}

describe('rest levels', () => {
  test.each(METRICS)('bulge by ω²R²/2g under %s, about any axis', (metric) => {
    const world = oceanScene(12, configure({ day: EARTH.day, metric, axisLatitude: 40, axisLongitude: -70 }));
    const { rest } = world.water;
    const errors = Array.from(rest, (level, column) => {
      const sinLatitude = dot(world.grid.globe!.rayOf(column), rayToward(40, -70));
      return (level / ONE) * 1000 - 10_990 * (1 - sinLatitude * sinLatitude);
    });
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(40);
  });

  test('rise toward a moon and away from it', () => {
    const world = oceanScene(12, configure({ moonMass: 2000, moonLatitude: 10, moonLongitude: 30 }));
    const under = (...place: [number, number]) =>
      world.water.rest[world.grid.globe!.columnUnder(rayToward(...place))];
    expect(rangeOf(world) / 1087).toBeCloseTo(1, 1);
    expect(under(10, 30)).toBeGreaterThan(under(-10, -150));
    expect(((under(-10, -150) - under(0, 120)) / ONE) * 1000).toBeGreaterThan(1000);
  });

  test('are 0 under the spin that a planet starts with, whatever the metric and the bulge', () => {
    const spec = testPlanet(32, 64, 12);
    const builder = new WorldBuilder({ ...spec, planet: { ...spec.planet!, day: EARTH.day } });
    builder.configure({ day: EARTH.day, bulge: 1.94, metric: 'RadiusIntersection' });
    const world = builder.finish(() => 12);
    expect(rangeOf(world)).toBe(0);
    applyCommand(world, configure({ day: 0 }));
    expect(rangeOf(world) / (1.94 * 10_990)).toBeCloseTo(1, 1);
  });
});

describe('a moon in orbit', () => {
  const orbited = () => oceanScene(12, configure({ moonMass: 1, moonDistance: 4, moonOrbit: 20 }));

  test('gives the same bits however the steps are cut, and through a snapshot', () => {
    const [whole, first] = [orbited(), orbited()];
    whole.step(100);
    for (const steps of [1, 7, 5, 20]) first.step(steps);
    const second = openImage(takeImage(first)).world;
    second.step(67);
    expect([hashOf(second), imbalance(second)]).toEqual([hashOf(whole), 0]);
    expect(hashOf(whole)).not.toBe(hashOf(orbited()));
  });

  test('stays where it is when its period changes, and the sea rests once it stands still', () => {
    const world = orbited();
    world.step(90);
    const before = moonOf(world.settings, world.tick);
    expect(dot(before, rayToward(0, -54))).toBeCloseTo(1, 9);
    for (const moonOrbit of [7, 0]) {
      applyCommand(world, configure({ moonOrbit }));
      expect(dot(moonOf(world.settings, world.tick), before)).toBeCloseTo(1, 9);
    }
    expect(stepToRest(world, 20_000)).toBe(true);
  });

  test('circles the axis of the spin', () => {
    const settings = {
      ...DEFAULT_GRAVITY,
      axisLatitude: 20,
      axisLongitude: 50,
      moonOrbit: 1,
      moonLatitude: 30,
    };
    for (const tick of [0, 7, 19]) expect(dot(moonOf(settings, tick), rayToward(20, 50))).toBeCloseTo(0.5, 9);
  });
});

describe('settings are refused', () => {
  test.each([
    [
      oceanScene(12),
      { day: 30_000 },
      /The sea would rise by 30,2\d\d m, and this world ends 20,000 m above it/,
    ],
    [oceanScene(12), { day: 60 }, /cannot spin so fast/],
    [oceanScene(12), { moonMass: 100, moonDistance: 3 }, /The sea would rise/],
    [oceanScene(12), { edges: 'drain' }, /no edges/],
    [scene([16, 16, 16]), { day: 9 }, /no setting "day"/],
  ] as const)('with the cause: %#', (world, settings, reason) => {
    const hash = hashOf(world);
    expect(() => applyCommand(world, configure(settings))).toThrow(reason);
    expect(hashOf(world)).toBe(hash);
  });

  test('just where the rest levels would top the world', () => {
    const { grid, spec } = oceanScene(12);
    const settings = { ...DEFAULT_GRAVITY, day: 60_000, axisLatitude: 35 };
    const body = { ...bodyOf(spec)!, day: EARTH.day };
    const rest = spinLevels(grid.globe!, body, settings);
    const rise = (Math.max(...rest) - rest.reduce((sum, level) => sum + level) / rest.length) / ONE;
    const fits = (room: number) => overflowUnder({ ...body, layers: 12 + room }, settings) === null;
    expect([fits(0.98 * rise), fits(1.02 * rise)]).toEqual([false, true]);
  });
});
