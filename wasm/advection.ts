// Carries momentum with the water. Twin: packages/shared/src/water/step/advection.ts, which explains each term.
import { MIN_MIXED_DEPTH } from '../packages/shared/src/water/step/constants';
import { BATCH, DEPTH, stepToB } from './batch';
import { reciprocal } from './fixed-point';
import { add, max4, min4, mul, negated, negatedWhere, splat, sub, WORD } from './lib/lanes';
import { address, getFour, setFour } from './lib/memory';
import {
  AHEAD,
  around,
  BACK,
  MINUS_A,
  MINUS_B,
  MINUS_PARALLEL,
  OWN,
  PLUS_A,
  PLUS_B,
  PLUS_PARALLEL,
  VELOCITIES,
  VOLUMES,
} from './stencil';

/** For each link of the batch: the speed that water keeps as it turns along a wall, counted as the link flows. */
const TURNED = memory.data(BATCH * WORD, 16);
/** The velocity of the water from upstream, counted likewise. */
const APPROACH = memory.data(BATCH * WORD, 16);
/** What enters from upstream and from downstream. */
const FROM_UPSTREAM = memory.data(BATCH * WORD, 16);
const FROM_DOWNSTREAM = memory.data(BATCH * WORD, 16);
const FROM_PLUS = memory.data(BATCH * WORD, 16);
const FROM_MINUS = memory.data(BATCH * WORD, 16);
const OF_DOWNSTREAM = memory.data(BATCH * WORD, 16);
const TOTAL = memory.data(BATCH * WORD, 16);

/** Notes how fast water turns into four links, and returns the sum of the velocities across them. */
export function readAcross(i: i32, a: i32, layout: i32): v128 {
  const plus = add(around(VELOCITIES, PLUS_A, a, layout), around(VELOCITIES, PLUS_B, a, layout));
  const minus = add(around(VELOCITIES, MINUS_A, a, layout), around(VELOCITIES, MINUS_B, a, layout));
  const inward = max4(max4(negated(plus), minus), splat(0));
  setFour(TURNED, i, min4(inward, i32x4.abs(around(VELOCITIES, OWN, a, layout))));
  return add(plus, minus);
}

/** Finds what enters the stretches of four links by each side. It must follow `readAcross`. */
export function findInflows(i: i32, a: i32, layout: i32): void {
  const velocity = around(VELOCITIES, OWN, a, layout);
  const isBackward = i32x4.shr_s(velocity, 31);
  const speed = i32x4.abs(velocity);

  // Where the link flows backward, these bits swap the two ends.
  const ofBack = around(VELOCITIES, BACK, a, layout);
  const ofAhead = around(VELOCITIES, AHEAD, a, layout);
  const swapVelocities = v128.and(v128.xor(ofBack, ofAhead), isBackward);
  setFour(OF_DOWNSTREAM, i, v128.xor(ofAhead, swapVelocities));
  const approach = orTurned(negatedWhere(isBackward, v128.xor(ofBack, swapVelocities)), getFour(TURNED, i));
  setFour(APPROACH, i, approach);

  const own = around(VOLUMES, OWN, a, layout);
  const fromBack = meanInflow(add(around(VOLUMES, BACK, a, layout), own));
  const fromAhead = meanInflow(negated(add(around(VOLUMES, AHEAD, a, layout), own)));
  const swapVolumes = v128.and(v128.xor(fromBack, fromAhead), isBackward);
  const fromDownstream = v128.xor(fromAhead, swapVolumes);
  setFour(FROM_DOWNSTREAM, i, fromDownstream);
  const depth = i32x4.shr_s(add(getFour(DEPTH, a), getFour(address(DEPTH, stepToB(layout)), a)), 1);
  const fromUpstream = nearBernoulli(v128.xor(fromBack, swapVolumes), speed, approach, depth);
  setFour(FROM_UPSTREAM, i, fromUpstream);

  const fromPlus = meanInflow(
    negated(add(around(VOLUMES, PLUS_A, a, layout), around(VOLUMES, PLUS_B, a, layout))),
  );
  setFour(FROM_PLUS, i, fromPlus);
  const fromMinus = meanInflow(add(around(VOLUMES, MINUS_A, a, layout), around(VOLUMES, MINUS_B, a, layout)));
  setFour(FROM_MINUS, i, fromMinus);
  const total = add(fromUpstream, add(fromDownstream, add(fromPlus, fromMinus)));
  setFour(TOTAL, i, max4(max4(splat(MIN_MIXED_DEPTH), depth), total));
}

/** Replaces the total of four links with its reciprocal. */
export function invertTotals(i: i32): void {
  setFour(TOTAL, i, reciprocal(28, getFour(TOTAL, i)));
}

/** The velocities of four links, once those inflows are mixed in. */
export function advected(i: i32, a: i32, layout: i32): v128 {
  const perVolume = getFour(TOTAL, i);
  const velocity = around(VELOCITIES, OWN, a, layout);
  const isBackward = i32x4.shr_s(velocity, 31);
  // Flipping the bits of a velocity negates it but for 1, which cancels in a difference.
  const own = sub(v128.xor(velocity, isBackward), splat(128));
  const turned = getFour(TURNED, i);
  const ofPlus = around(VELOCITIES, PLUS_PARALLEL, a, layout);
  const ofMinus = around(VELOCITIES, MINUS_PARALLEL, a, layout);
  const sideways = add(
    pull(
      getFour(FROM_PLUS, i),
      perVolume,
      sub(add(v128.xor(ofPlus, isBackward), ifStill(ofPlus, turned)), own),
    ),
    pull(
      getFour(FROM_MINUS, i),
      perVolume,
      sub(add(v128.xor(ofMinus, isBackward), ifStill(ofMinus, turned)), own),
    ),
  );
  const along = add(
    pull(getFour(FROM_UPSTREAM, i), perVolume, sub(add(getFour(APPROACH, i), isBackward), own)),
    pull(getFour(FROM_DOWNSTREAM, i), perVolume, sub(v128.xor(getFour(OF_DOWNSTREAM, i), isBackward), own)),
  );
  const change = i32x4.shr_s(add(add(along, sideways), splat(32)), 6);
  return add(velocity, negatedWhere(isBackward, change));
}

function meanInflow(sum: v128): v128 {
  return i32x4.shr_s(max4(sum, splat(0)), 1);
}

function ifStill(velocity: v128, turned: v128): v128 {
  return v128.and(turned, i32x4.eq(velocity, splat(0)));
}

function orTurned(velocity: v128, turned: v128): v128 {
  return v128.or(velocity, ifStill(velocity, turned));
}

/** Leaves the volume as it is where the water slows down. */
function nearBernoulli(volume: v128, speed: v128, approach: v128, depth: v128): v128 {
  // A negative approach is a large one when read unsigned, and so is a mask.
  const slowsDown = i32x4.ge_u(approach, speed);
  const lossless = i32x4.shr_u(mul(depth, i32x4.shr_s(add(speed, approach), 13)), 12);
  const most = v128.or(add(lossless, i32x4.shr_s(lossless, 3)), slowsDown);
  return i32x4.min_u(max4(volume, v128.andnot(lossless, slowsDown)), most);
}

function pull(volume: v128, perVolume: v128, difference: v128): v128 {
  return mul(i32x4.shr_s(mul(volume, perVolume), 14), i32x4.shr_s(difference, 8));
}
