import { expect, test } from 'vitest';
import { ParticleBudget } from './particle-budget';

/**
 * Returns the particle counts over a minute, on a machine that holds 60 frames a second with up to `carried` particles.
 */
function play(carried, wanted = Infinity) {
  const budget = ParticleBudget.for({ backend: 'WebGPU', software: false, quality: {} });
  const counts = [budget.count];
  for (let ms = 0, frameMs; ms < 60_000; ms += frameMs) {
    frameMs = budget.count > carried ? 33.3 : 16.7;
    budget.record(frameMs, wanted);
    if (budget.count !== counts.at(-1)) counts.push(budget.count);
  }
  return counts;
}

test('a fast GPU gets a million particles, if the scene has a use for them', () => {
  expect(play(Infinity).at(-1)).toBeGreaterThanOrEqual(1_000_000);
  expect(play(Infinity, 2 ** 18).at(-1)).toBe(2 ** 18);
});

test('a slower GPU finds the highest count that it can hold, and stays there', () => {
  expect(play(300_000)).toEqual([17, 18, 19, 18].map((power) => 2 ** power));
  expect(play(40_000)).toEqual([17, 16, 15].map((power) => 2 ** power));
  expect(play(0).at(-1)).toBe(8192);
});

test('a worker that misses ticks gets fewer particles, and more again a minute after it last did', () => {
  const budget = ParticleBudget.for({ backend: 'WebGL2', software: false, quality: {} });
  const countAfter = (seconds, missedShare) => {
    for (let frame = 0; frame < 60 * seconds; frame++) {
      budget.recordMissed(missedShare / 2);
      budget.record(16.7, Infinity);
    }
    return budget.count;
  };
  expect([countAfter(3, 0.05), countAfter(1.5, 0.2), countAfter(57, 0), countAfter(6, 0)]).toEqual([
    16_384, 8192, 8192, 16_384,
  ]);
  expect(countAfter(15, 0.5)).toBe(2048);
});
