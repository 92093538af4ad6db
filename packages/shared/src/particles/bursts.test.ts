import { expect, test } from 'vitest';
import { ONE } from '../water/units';
import { emitBursts, packBursts } from './bursts';
import { ParticleRing } from './particle';

test('a burst fills its box of positions and speeds, and no more', () => {
  const ring = new ParticleRing(1000);
  const [position, positionSpread] = [
    [10, 20, 30],
    [1, 0, 2],
  ] as const;
  const [velocity, velocitySpread] = [
    [0, 30, -60],
    [15, 30, 0],
  ] as const;
  emitBursts(
    ring,
    packBursts(
      [{ count: 1000, position, positionSpread, velocity, velocitySpread, seconds: 2, traits: 7 }],
      1,
    ),
  );
  const range = (word: number, unit: number) => {
    const values = ring.words.filter((_, i) => i % 8 === word);
    return [Math.min(...values), Math.max(...values)].map(
      (value) => Math.round((10 * value) / unit) / 10 + 0,
    );
  };
  expect([0, 1, 2].map((word) => range(word, ONE))).toEqual([
    [9, 11],
    [20, 20],
    [28, 32],
  ]);
  expect([4, 5, 6].map((word) => range(word, ONE))).toEqual([
    [-0.5, 0.5],
    [0, 2],
    [-2, -2],
  ]);
  expect([range(3, 30), range(7, 1)]).toEqual([
    [1.5, 2],
    [7, 7],
  ]);
});
