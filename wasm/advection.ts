// Carries momentum with the water. Twin: packages/shared/src/water/step/advection.ts, which explains each term.
import { MIN_MIXED_DEPTH } from '../packages/shared/src/water/step/constants';
import {
  AHEAD_VELOCITY,
  AHEAD_VOLUME,
  BACK_VELOCITY,
  BACK_VOLUME,
  LEFT_INWARD,
  LEFT_VELOCITY,
  LEFT_VOLUME,
  RIGHT_INWARD,
  RIGHT_VELOCITY,
  RIGHT_VOLUME,
} from './batch';
import { reciprocal } from './fixed-point';
import { add, choose, clamp, max4, mul, signedAs, splat, sub } from './lib/lanes';
import { getFour } from './lib/memory';

/** The change in the velocities of four links of the batch. */
export function advection(i: i32, velocity: v128, depth: v128): v128 {
  const isBackward = i32x4.shr_s(velocity, 31);
  const speed = i32x4.abs(velocity);
  const turned = clamp(max4(getFour(RIGHT_INWARD, i), getFour(LEFT_INWARD, i)), splat(0), speed);
  const ofRight = orTurned(signedAs(getFour(RIGHT_VELOCITY, i), velocity), turned);
  const ofLeft = orTurned(signedAs(getFour(LEFT_VELOCITY, i), velocity), turned);
  const fromRight = getFour(RIGHT_VOLUME, i);
  const fromLeft = getFour(LEFT_VOLUME, i);

  // Where the link flows backward, these bits swap the two ends.
  const swapVelocities = v128.and(
    v128.xor(getFour(BACK_VELOCITY, i), getFour(AHEAD_VELOCITY, i)),
    isBackward,
  );
  const swapVolumes = v128.and(v128.xor(getFour(BACK_VOLUME, i), getFour(AHEAD_VOLUME, i)), isBackward);
  const approach = orTurned(signedAs(v128.xor(getFour(BACK_VELOCITY, i), swapVelocities), velocity), turned);
  const ofDownstream = signedAs(v128.xor(getFour(AHEAD_VELOCITY, i), swapVelocities), velocity);
  const fromDownstream = v128.xor(getFour(AHEAD_VOLUME, i), swapVolumes);
  const inflow = v128.xor(getFour(BACK_VOLUME, i), swapVolumes);
  // A negative approach is a large one when read unsigned.
  const slowsDown = i32x4.ge_u(approach, speed);
  const fromUpstream = choose(slowsDown, inflow, nearBernoulli(inflow, add(speed, approach), depth));

  const total = add(add(fromUpstream, fromDownstream), add(fromRight, fromLeft));
  const perVolume = reciprocal(28, max4(max4(splat(MIN_MIXED_DEPTH), depth), total));
  const own = sub(speed, splat(128));
  const along = add(
    pull(fromUpstream, perVolume, sub(approach, own)),
    pull(fromDownstream, perVolume, sub(ofDownstream, own)),
  );
  const sideways = add(
    pull(fromRight, perVolume, sub(ofRight, own)),
    pull(fromLeft, perVolume, sub(ofLeft, own)),
  );
  return signedAs(i32x4.shr_s(add(add(along, sideways), splat(32)), 6), velocity);
}

function orTurned(velocity: v128, turned: v128): v128 {
  return v128.or(velocity, v128.and(turned, i32x4.eq(velocity, splat(0))));
}

function nearBernoulli(volume: v128, velocitySum: v128, depth: v128): v128 {
  const lossless = i32x4.shr_u(mul(depth, i32x4.shr_s(velocitySum, 13)), 12);
  return clamp(volume, lossless, add(lossless, i32x4.shr_s(lossless, 3)));
}

function pull(volume: v128, perVolume: v128, difference: v128): v128 {
  return mul(i32x4.shr_s(mul(volume, perVolume), 14), i32x4.shr_s(difference, 8));
}
