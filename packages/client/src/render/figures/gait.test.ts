import type { Stance } from '@spillway/shared/sync/poses/pose';
import { expect, test } from 'vitest';
import { Gait } from './gait';

/** Returns the postures of two seconds at 60 frames a second. */
function play(gait: Gait, stance: Stance, speed: number) {
  return Array.from({ length: 120 }, () => (gait.update(stance, speed, 1000 / 60), gait.posture));
}

test('a walker swings each arm against the leg on its side, and stands straight on stopping', () => {
  const gait = new Gait('standing');
  const walking = play(gait, 'standing', 4);
  expect(Math.max(...walking.map(([, , leftLeg]) => leftLeg))).toBeGreaterThan(0.6);
  for (const [leftArm, , leftLeg, rightLeg] of walking)
    expect(Math.max(leftArm * leftLeg, leftLeg * rightLeg)).toBeLessThanOrEqual(0);
  for (const limb of play(gait, 'standing', 0)[119].slice(0, 4)) expect(limb).toBeCloseTo(0, 4);
});

test('a swimmer lies down only to move, and no change of stance is a jolt', () => {
  const gait = new Gait('standing');
  const leans = [...play(gait, 'swimming', 3), ...play(gait, 'swimming', 0)].map((posture) => posture[5]);
  expect(leans[119]).toBeGreaterThan(1);
  expect(leans[239]).toBeLessThan(0.3);
  expect(Math.max(...leans.map((lean, i) => Math.abs(lean - (leans[i - 1] ?? 0))))).toBeLessThan(0.2);
});
