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
import { add, choose, max4, min4, mul, signedAs, splat, sub } from './lib/lanes';
import { getFour } from './lib/memory';

/** The change in the velocities of four links of the batch. */
export function advection(i: i32, velocity: v128, depth: v128): v128 {
  const isBackward = i32x4.shr_s(velocity, 31);
  const speed = i32x4.abs(velocity);
  const intoRight = max4(getFour(RIGHT_INWARD, i), splat(0));
  const intoLeft = max4(getFour(LEFT_INWARD, i), splat(0));
  const turned = min4(speed, max4(intoRight, intoLeft));

  const ofRight = orTurned(signedAs(getFour(RIGHT_VELOCITY, i), velocity), turned);
  const fromRight = volumeBeside(getFour(RIGHT_VOLUME, i), intoRight, slowsDown(ofRight, speed), depth);
  const ofLeft = orTurned(signedAs(getFour(LEFT_VELOCITY, i), velocity), turned);
  const fromLeft = volumeBeside(getFour(LEFT_VOLUME, i), intoLeft, slowsDown(ofLeft, speed), depth);

  // Where the link flows backward, these bits swap the two ends.
  const swapVelocities = v128.and(
    v128.xor(getFour(BACK_VELOCITY, i), getFour(AHEAD_VELOCITY, i)),
    isBackward,
  );
  const swapVolumes = v128.and(v128.xor(getFour(BACK_VOLUME, i), getFour(AHEAD_VOLUME, i)), isBackward);
  const approach = orTurned(signedAs(v128.xor(getFour(BACK_VELOCITY, i), swapVelocities), velocity), turned);
  const ofDownstream = signedAs(v128.xor(getFour(AHEAD_VELOCITY, i), swapVelocities), velocity);
  const fromDownstream = v128.xor(getFour(AHEAD_VOLUME, i), swapVolumes);
  const fromUpstream = choose(
    slowsDown(approach, speed),
    v128.xor(getFour(BACK_VOLUME, i), swapVolumes),
    volumeAt(add(speed, approach), depth),
  );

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

/** The opposite of `speedsUp`. A negative velocity is a large one when read unsigned. */
function slowsDown(from: v128, to: v128): v128 {
  return i32x4.ge_u(from, to);
}

function volumeAt(sum: v128, depth: v128): v128 {
  return i32x4.shr_u(mul(depth, i32x4.shr_s(sum, 13)), 12);
}

function volumeBeside(volume: v128, inward: v128, isSlowing: v128, depth: v128): v128 {
  return i32x4.shr_s(add(volume, i32x4.min_u(volume, v128.or(volumeAt(inward, depth), isSlowing))), 1);
}

function pull(volume: v128, perVolume: v128, difference: v128): v128 {
  return mul(i32x4.shr_s(mul(volume, perVolume), 14), i32x4.shr_s(difference, 8));
}
