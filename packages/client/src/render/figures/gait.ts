import { type Stance, STANCES } from '@spillway/shared/sync/poses/pose';

/** How long a figure takes to settle into a new stance or speed. */
const BLEND_MS = 110;
/** At this speed, in voxels a second, the limbs swing fully. */
const FULL_SPEED = 4;
/** How far the cycle of two steps turns, in radians: for each voxel walked, and for each second in the water. */
const CYCLE = { perVoxel: 2.6, fastest: 17, swimming: 6 };

/**
 * A figure's angles, in radians. A positive swing takes a limb backward, and a positive lean takes the trunk forward.
 * `spread` lifts the arms sideways, and `bounce` is a height in voxels.
 */
type Posture = [
  leftArm: number,
  rightArm: number,
  leftLeg: number,
  rightLeg: number,
  spread: number,
  lean: number,
  bounce: number,
];

/** Each stance's posture. `swing` runs from −1 to 1 with the cycle, and `effort` from 0 to 1 with the speed. */
const POSTURES: Record<Stance, (swing: number, effort: number) => Posture> = {
  standing(swing, effort) {
    const stride = 0.85 * swing * effort;
    return [stride, -stride, -stride, stride, 0.07, 0, 0.06 * effort * (1 - swing * swing)];
  },
  airborne: () => [-0.5, 0.3, 0.45, -0.6, 1.1, 0, 0],
  // A swimmer at rest treads water upright, and lies down to paddle.
  swimming(swing, effort) {
    const [reach, paddle, kick] = [-0.6 - 1.7 * effort, 0.7 * swing * effort, 0.45 * swing];
    const scull = (1 + 0.3 * swing) * (1 - effort) + 0.3 * effort;
    return [reach + paddle, reach - paddle, -kick, kick, scull, 0.15 + 1.1 * effort, 0];
  },
  seated: () => [-0.65, -0.65, -1.4, -1.4, 0.05, 0, 0],
};

/** Animates one figure from its stance and its speed, so that no animation needs to be sent. */
export class Gait {
  posture: Posture = [0, 0, 0, 0, 0, 0, 0];
  /** How much of each stance the posture has. They add up to 1. */
  readonly weights: Record<Stance, number> = { standing: 0, airborne: 0, swimming: 0, seated: 0 };
  private speed = 0;
  private phase = 0;

  constructor(stance: Stance) {
    this.weights[stance] = 1;
  }

  /** `speed` is in voxels a second. */
  update(stance: Stance, speed: number, elapsedMs: number): void {
    const { weights } = this;
    const share = 1 - Math.exp(-elapsedMs / BLEND_MS);
    this.speed += (speed - this.speed) * share;
    const rate =
      stance === 'swimming' ? CYCLE.swimming : Math.min(this.speed * CYCLE.perVoxel, CYCLE.fastest);
    this.phase += (rate * elapsedMs) / 1000;
    const posture: Posture = [0, 0, 0, 0, 0, 0, 0];
    for (const each of STANCES) {
      weights[each] += (Number(each === stance) - weights[each]) * share;
      const effort = Math.min(1, this.speed / (each === 'swimming' ? FULL_SPEED / 2 : FULL_SPEED));
      POSTURES[each](Math.sin(this.phase), effort).forEach(
        (value, i) => (posture[i] += weights[each] * value),
      );
    }
    this.posture = posture;
  }
}
