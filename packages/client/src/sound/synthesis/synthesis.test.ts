import { expect, test } from 'vitest';
import { Clip, SAMPLE_RATE } from './clip';
import { EFFECT_NAMES, synthesizeEffect } from './effects';
import { synthesizeLoop } from './loops';

function rms(samples: Float32Array): number {
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

function slopeOf(samples: Float32Array): Float32Array {
  return samples.subarray(1).map((sample, i) => sample - samples[i]);
}

/** The spectrum's root mean square frequency. */
function hertzOf(samples: Float32Array): number {
  return ((SAMPLE_RATE / (2 * Math.PI)) * rms(slopeOf(samples))) / rms(samples);
}

test('a bubble of 3 mm rings at about 1.1 kHz, and rises as it fades', () => {
  const clip = new Clip(0.1, 1);
  clip.bubble(0, 3, 1, 0.1);
  const crossings = (from: number): number =>
    clip.samples
      .subarray(from * SAMPLE_RATE, (from + 0.01) * SAMPLE_RATE)
      .filter((sample, i, all) => sample * all[i + 1] < 0).length;
  expect(crossings(0) / 2 / 0.01).toBeCloseTo(1100, -2.3);
  expect(crossings(0.04)).toBeGreaterThan(1.25 * crossings(0));
});

test('a wash of noise has no seam and no dip where its clip is looped', () => {
  const clip = new Clip(2, 1);
  clip.wash({ hertz: 150, q: 2, gain: 1 }, 0.5, 0);
  const { samples } = clip;
  const join = Float32Array.of(...samples.subarray(-4000), ...samples.subarray(0, 4000));
  expect(Math.abs(join[4000] - join[3999])).toBeLessThan(4 * rms(slopeOf(samples)));
  expect(rms(join) / rms(samples)).toBeCloseTo(1, 0.3);
});

test('a trickle is sparse and high, and a roar is steady and low', () => {
  const [trickle, roar] = (['trickle', 'roar'] as const).map((name) => {
    const samples = synthesizeLoop(name);
    // Kurtosis is 3 for steady noise, and more for separate events.
    return { hertz: hertzOf(samples), kurtosis: (rms(samples.map((x) => x * x)) / rms(samples) ** 2) ** 2 };
  });
  expect(trickle.kurtosis).toBeGreaterThan(8);
  expect(roar.kurtosis).toBeLessThan(3.5);
  expect(trickle.hertz).toBeGreaterThan(1000);
  expect(roar.hertz).toBeLessThan(trickle.hertz);
});

/** The share of a sound's energy in each of six octaves and each 64 ms of its first second. */
function spectrogramOf(samples: Float32Array): Float32Array {
  const octaves = [150, 300, 600, 1200, 2400, 4800];
  const cells = new Float32Array(16 * octaves.length);
  octaves.forEach((hertz, band) => {
    const tuning = 2 * Math.sin((Math.PI * hertz) / SAMPLE_RATE);
    for (let i = 0, low = 0, passed = 0; i < samples.length; i++) {
      low += tuning * passed;
      passed += tuning * (samples[i] - low - passed / 2);
      cells[16 * band + (i >> 11)] += passed ** 2;
    }
  });
  const total = cells.reduce((a, b) => a + b);
  return cells.map((energy) => energy / total);
}

test('every effect starts and ends in silence, and has a quarter of its energy where each other has not', () => {
  const spectrograms = EFFECT_NAMES.map((name) => {
    const samples = synthesizeEffect(name, 0);
    expect(Math.abs(samples[0]), name).toBeLessThan(0.002);
    expect(rms(samples.subarray(-32)), name).toBeLessThan(0.002);
    return spectrogramOf(samples);
  });
  const overlap = (a: Float32Array, b: Float32Array): number =>
    a.reduce((sum, share, cell) => sum + Math.min(share, b[cell]), 0);
  const alike = EFFECT_NAMES.flatMap((name, i) =>
    EFFECT_NAMES.slice(0, i)
      .filter((_, j) => overlap(spectrograms[i], spectrograms[j]) > 0.75)
      .map((other) => `${name} and ${other}`),
  );
  expect(alike).toEqual([]);
});
