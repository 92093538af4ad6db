/** Floods thousands of random cave worlds, at every corner of the settings. */
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { imbalance } from '@spillway/shared/testing/scenes';
import { SETTING_RANGES } from '@spillway/shared/water/settings';
import { DAMPED_INERTIA, MAX_WATER } from '@spillway/shared/water/step/constants';
import { ONE } from '@spillway/shared/water/units';
import { expect, test } from 'vitest';
import { surveyWater } from './survey';

const WORLDS_AT_A_CORNER = 32;
const [TICKS, TICKS_BETWEEN_CHECKS] = [180, 20];
/** One world of each corner runs on for this long, to show a wave that grows slowly. */
const LONG_TICKS = 3000;

const { fluidity, threshold, inertia, roughness, slope } = SETTING_RANGES;
const CORNERS = Object.entries({
  fluidity,
  threshold,
  inertia: [...inertia, DAMPED_INERTIA - 1, DAMPED_INERTIA],
  roughness,
  slope: [[0, 0], slope],
}).reduce(
  (corners, [name, values]) =>
    corners.flatMap((corner) => values.map((value) => ({ ...corner, [name]: value }))),
  [{}],
);

/**
 * Water that starts still has no more energy than that of its height and pressure, so it can never stand higher as a
 * whole than it started. Returns the most that it did, in voxels.
 */
function greatestRise(seed: number, settings: object, ticks: number): number {
  const world = randomCaveWorld(seed, [16, seed % 16 === 0 ? 200 : 24, 16]);
  world.configure(settings);
  const start = surveyWater(world).potential;
  let highest = -Infinity;
  while (world.tick < ticks) {
    world.step(TICKS_BETWEEN_CHECKS);
    const { potential, shallowest, deepest } = surveyWater(world);
    expect([imbalance(world), shallowest >= 0, deepest < MAX_WATER / ONE], `seed ${seed}`).toEqual([
      0,
      true,
      true,
    ]);
    highest = Math.max(highest, potential);
  }
  return (highest - start) / (world.ledger.start / ONE);
}

test.each(CORNERS)('water is conserved, never negative, and gains no energy, with %j', (settings) => {
  for (let i = 0; i < WORLDS_AT_A_CORNER; i++) {
    const seed = CORNERS.indexOf(settings) * WORLDS_AT_A_CORNER + i;
    expect(greatestRise(seed, settings, i === 1 ? LONG_TICKS : TICKS), `seed ${seed}`).toBeLessThanOrEqual(0);
  }
});

test('water that gains energy is caught', () => {
  expect(greatestRise(1, { inertia: 330, roughness: 0 }, LONG_TICKS)).toBeGreaterThan(0);
});
