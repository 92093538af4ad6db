import { DEFAULT_GRAVITY } from '@spillway/shared/water/settings';
import { EARTH } from '@spillway/shared/world/planet';
import { expect, test } from 'vitest';
import { riseRange } from './rise-range';

const BODY = { ...EARTH, seaLevel: 48, thickness: 0.1, metresPerLayer: 250, layers: 128 };

test('the scale of rise and fall just holds the poles of an Earth that has stopped', () => {
  // Two thirds of the bulge of 10,990 m is 7,327 m.
  expect(riseRange(BODY, { ...DEFAULT_GRAVITY, day: 0 })).toBe(7500);
  expect(riseRange(BODY, { ...DEFAULT_GRAVITY, day: EARTH.day })).toBe(0);
});
