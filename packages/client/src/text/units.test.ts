import { expect, test } from 'vitest';
import { formatDuration, roundSteps, Units } from './units';

// A second is 30 / √4 = 15 real ones, a speed of 1 is 2 m/s, and a discharge of 1 is 30 × 4 × 2 = 240 m³/s.
const real = new Units({ scale: { metresPerColumn: 30, metresPerLayer: 4, baseMetres: 1200 } });

test('a real place shows small readings in real units', () => {
  expect([
    real.formatDischarge(0.0001),
    real.formatSpeed(0.004),
    real.formatDepth(0.0005),
    real.formatDepth(0.008),
    real.formatHeight(8.64),
    real.formatUnitDischarge(0.001),
    // 0.01 / 65536 of 4 m in half a second
    real.formatRain(0.01),
  ]).toEqual(['0.024 m³/s', '0.008 m/s', '2 mm', '3.2 cm', '1,234.56 m', '0.008 m²/s', '4.39 mm/h']);
  expect([real.seconds(60), real.ticksIn(3600)]).toEqual([30, 7200]);
});

test('a world with no scale keeps a metre a voxel, and its own clock', () => {
  const plain = new Units({ scale: null });
  expect([
    plain.formatDischarge(5.004),
    plain.formatDepth(0.032),
    plain.formatRain(44),
    plain.seconds(60),
  ]).toEqual(['5 m³/s', '0.032 m', '1.2 m/min', 2]);
});

test('a time is given in the units that suit it', () => {
  expect([0.5, 90, 600, 3599, 3900, 44_712, 360_000].map(formatDuration)).toEqual([
    '0.5 s',
    '90 s',
    '10 min',
    '1 h',
    '1 h 05 min',
    '12 h 25 min',
    '4 d 4 h',
  ]);
});

test('the stops of a slider are round numbers', () => {
  expect(roundSteps(0.3, 30)).toEqual([0.5, 1, 2, 5, 10, 20]);
});
