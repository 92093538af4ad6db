import { planPlanet } from '@spillway/shared/terrain/planet-plan';
import { overflowUnder } from '@spillway/shared/water/gravity/planet-gravity';
import { DEFAULT_GRAVITY, SETTING_RANGES } from '@spillway/shared/water/settings';
import { EARTH } from '@spillway/shared/world/planet';
import { expect, test } from 'vitest';
import { changesFor, PRESETS, startOf, stopsOf } from './planet-controls';

/** Returns an Earth whose top layer is this many metres above its sea. */
const earthWith = (room) => ({ ...EARTH, seaLevel: 20, thickness: 1, layers: 64, metresPerLayer: room / 44 });
const START = { ...DEFAULT_GRAVITY, day: EARTH.day };

test('the day runs from the shortest that the sea has room for to no spin, by way of its own', () => {
  const { stops, index } = stopsOf(earthWith(10_000), START, 'day');
  // The equator rises by a third of the growth in a bulge of 10,990 m. It is 10 km at a day of 12.4 hours.
  expect([stops[0], stops[index], stops.at(-1)]).toEqual([12.5 * 3600, EARTH.day, 0]);
});

test('a heavy moon cannot come as close as a light one', () => {
  const nearest = (moonMass) => stopsOf(earthWith(10_000), { ...START, moonMass }, 'moonDistance').stops[0];
  expect([nearest(1), nearest(2000)]).toEqual([3, 30]);
});

test('every stop is a value that a setting may have', () => {
  for (const name of Object.keys(START).filter((each) => each !== 'metric')) {
    const { stops } = stopsOf(earthWith(1e6), START, name);
    expect(Math.min(...stops)).toBeGreaterThanOrEqual(SETTING_RANGES[name][0]);
    expect(Math.max(...stops)).toBeLessThanOrEqual(SETTING_RANGES[name][1]);
  }
});

test('a new planet has room for any preset after any other', () => {
  const { planet, scale, size, bulge } = planPlanet({}, { depth: 6000, height: 8400 });
  const body = { ...planet, metresPerLayer: scale.metresPerLayer, layers: size[1] };
  const start = startOf(body, { ...START, bulge });
  for (const first of PRESETS) {
    for (const second of PRESETS) {
      const between = { ...start, ...changesFor(first, body, start, 128) };
      const after = { ...between, ...changesFor(second, body, between, 128) };
      expect(after).toMatchObject(second.candidates(body, after, 128)[0]);
      expect(overflowUnder(body, after)).toBeNull();
    }
  }
});

test('with little room a preset goes as far as it can, or says why not', () => {
  const [stop, , shift] = PRESETS.map((preset) => changesFor(preset, earthWith(3000), START, 128));
  expect(stop).toMatch(/The sea would rise by 7,3\d\d m/);
  expect(shift).toMatchObject({ axisLatitude: 75 });
});
