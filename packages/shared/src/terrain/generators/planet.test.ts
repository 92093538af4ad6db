import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { writeVox } from '../../formats/vox/write';
import { configure, imbalance, stepToRest } from '../../testing/scenes';
import { overflowUnder } from '../../water/gravity/planet-gravity';
import { DEFAULT_GRAVITY } from '../../water/settings';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { hashOf, type Simulation } from '../../world/world';
import { type PlanetOptions, planPlanet } from '../planet-plan';
import { generateWorld } from './terrains';

const small = (terrain: string, seed = 1, planet = {}): Simulation =>
  generateWorld({ terrain, seed, planet: { side: 32, ...planet } });

test('a seed always gives the same planet, and another seed another', () => {
  const [a, b, other] = [1, 1, 2].map((seed) => hashOf(small('planet', seed)));
  expect(a).toBe(b);
  expect(other).not.toBe(a);
});

test.each([1, 2, 3, -4])('planet %i has continents, caves, and springs that its sink balances', (seed) => {
  const world = small('planet', seed);
  const { grid, basins, water } = world;
  const columns = Array.from({ length: grid.columnCount }, (_, column) => column);
  expect(columns.filter((column) => water.state[column] > 0).length / columns.length).toBeCloseTo(0.65, 1);
  expect(columns.some((column) => basins.chain(column).length > 1)).toBe(true);
  const before = water.volume();
  world.step(90);
  expect(world.ledger.added).toBeGreaterThan(ONE);
  expect(Math.abs(water.volume() - before)).toBeLessThan(ONE / 100);
  expect(imbalance(world)).toBe(0);
});

test('an ocean has the depth that it is given, and starts at rest under its own spin', () => {
  const world = small('ocean', 1, { depth: 5100, metresPerLayer: 200, day: 50_000 });
  expect(world.water.volume()).toBe(6 * 32 * 32 * 25.5 * ONE);
  world.step(1);
  expect(world.water.asleep).toBe(true);
  applyCommand(world, configure({ day: 0 }));
  world.step(1);
  expect(world.water.asleep).toBe(false);
});

test.each([
  ['the spin stops', { day: 0 }],
  ['the day shortens, against the Coriolis force', { day: 16 * 3600 }],
])('an ocean is at rest within two minutes when %s', (_, settings) => {
  const world = small('ocean');
  applyCommand(world, configure(settings));
  world.step(1);
  expect(stepToRest(world, 120 * TICKS_PER_SECOND)).toBe(true);
});

test.each<PlanetOptions>([
  {},
  { side: 512 },
  { day: 0 },
  { layers: 32 },
  { metresPerLayer: 250 },
  { radius: 3_390_000, gravity: 3.72 },
])('a planet of %j has room to stop, to speed up, to tip, and for a tide', (options) => {
  const { planet, scale, size, bulge } = planPlanet(options, { depth: 9000, height: 6000 });
  const body = { ...planet, metresPerLayer: scale.metresPerLayer, layers: size[1] };
  for (const change of [
    { day: 0 },
    { day: 16 * 3600 },
    { axisLatitude: 45 },
    { moonMass: 2000, moonDistance: 40 },
  ])
    expect(overflowUnder(body, { ...DEFAULT_GRAVITY, day: planet.day, bulge, ...change })).toBeNull();
});

test.each([
  [{ terrain: 'planet', size: [96, 32, 64] }, /takes no size/],
  [{ terrain: 'valley', planet: {} }, /"valley" is flat/],
  [{ terrain: 'ocean', planet: { side: 544 } }, /multiple of 32 from 32 to 512/],
  [{ terrain: 'ocean', planet: { side: 32, layers: 32, metresPerLayer: 250 } }, /needs 53 layers/],
  [{ terrain: 'ocean', planet: { side: 32, day: 600 } }, /cannot spin so fast/],
])('the options %j are refused by their cause', (options, cause) => {
  expect(() => generateWorld(options)).toThrow(cause);
});

test('a planet is not written as .vox', () => {
  expect(() => writeVox(small('ocean'))).toThrow(/A planet is round/);
});
