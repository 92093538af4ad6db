// The arithmetic of a batch of links. Twin: packages/shared/src/water/step/link.ts, which explains each term.
//
// Each stage is a short loop of its own, so that a processor can overlap its turns. `isOpen` is a constant, and true
// if every link joins two sky basins with no more than four wet links. The terms for roofs are then left out.
import {
  COURANT_LIMIT,
  COURANT_PER_CONDUCTANCE,
  ENTRY_LOSS,
  MAX_H_TO,
  PRESSURE,
  STABLE_CONDUCTANCE,
  PIPE_DRAG,
  TOP_VELOCITY,
} from '../packages/shared/src/water/step/constants';
import { WALL_FLOOR } from '../packages/shared/src/water/units';
import { advection } from './advection';
import {
  AHEAD_VELOCITY,
  BACK_VELOCITY,
  BATCH,
  CEILING,
  CELL,
  DEPTH,
  FLOOR,
  FRICTION,
  HEAD,
  LEFT_INWARD,
  LEFT_VOLUME,
  PUSHING_HEAD,
  REST,
  RIGHT_INWARD,
  RIGHT_VOLUME,
  STATUS,
  TARGET,
  TURN,
  VELOCITY,
} from './batch';
import {
  cling,
  critical,
  deep,
  fall,
  film,
  fluidity,
  inertia,
  isStiff,
  perFluidity,
  sticking,
  tightSticking,
} from './coefficients';
import { exp2, fractionOf, hypot, log2, mulDiv, OCTAVE, reciprocal, smallExp2, WHOLE } from './fixed-point';
import { quarterRoundedHeight } from './height-byte';
import {
  add,
  choose,
  clamp,
  LANES,
  max4,
  min4,
  mul,
  shiftTowardZero,
  signedAs,
  splat,
  sub,
  WORD,
} from './lib/lanes';
import { get, getFour, setFour } from './lib/memory';
import { IS_TIGHT, WAS_TIGHT } from './state';

/** What one stage leaves for the next. */
const ACROSS = memory.data(BATCH * WORD, 16);
const DRIVEN = memory.data(BATCH * WORD, 16);
const HEIGHT = memory.data(BATCH * WORD, 16);
const LOG_DEPTH = memory.data(BATCH * WORD, 16);
const DRAG = memory.data(BATCH * WORD, 16);
const TERMINAL = memory.data(BATCH * WORD, 16);

/** Computes the first `count` links of the batch. Each end b is `toB` cells on from its end a. */
export function nextVelocities(count: i32, toB: i32, isOpen: bool): void {
  if (!isOpen) for (let i = 0; i < count; i += LANES) softenImpact(i, get(CELL, i), toB);
  for (let i = 0; i < count; i += LANES) carry(i, get(CELL, i), toB, isOpen);
  for (let i = 0; i < count; i += LANES) drive(i, get(CELL, i), toB, isOpen);
  for (let i = 0; i < count; i += LANES) findDrag(i, get(CELL, i), toB, isOpen);
  for (let i = 0; i < count; i += LANES) holdBack(i, get(CELL, i), toB, isOpen);
}

/** Returns a mask of the links that have water to move. */
export function areWet(a: i32, b: i32): v128 {
  return i32x4.ge_s(sub(max4(getFour(HEAD, a), getFour(HEAD, b)), sillOf(a, b)), film);
}

function sillOf(a: i32, b: i32): v128 {
  return max4(getFour(FLOOR, a), getFour(FLOOR, b));
}

function gapOf(a: i32, b: i32): v128 {
  return sub(min4(getFour(CEILING, a), getFour(CEILING, b)), sillOf(a, b));
}

function hasFlag(a: i32, b: i32, flag: i32): v128 {
  return i32x4.gt_s(v128.and(v128.or(getFour(STATUS, a), getFour(STATUS, b)), splat(flag)), splat(0));
}

/** A field of the end that the water comes from. */
function upstream(field: usize, a: i32, b: i32, isForward: v128): v128 {
  return choose(isForward, getFour(field, a), getFour(field, b));
}

/** Slows the tight links that have just met a ceiling, or that run against more head than h_to can hold. */
function softenImpact(i: i32, a: i32, toB: i32): void {
  const b = a + toB;
  const velocity = getFour(VELOCITY, i);
  const isRamming = i32x4.gt_s(signedAs(sub(getFour(HEAD, b), getFour(HEAD, a)), velocity), splat(MAX_H_TO));
  const isSlowed = v128.andnot(hasFlag(a, b, IS_TIGHT), v128.andnot(hasFlag(a, b, WAS_TIGHT), isRamming));
  setFour(VELOCITY, i, choose(isSlowed, shiftTowardZero(velocity, 2), velocity));
}

function surfaceOf(cell: i32): v128 {
  return min4(getFour(HEAD, cell), getFour(CEILING, cell));
}

function carry(i: i32, a: i32, toB: i32, isOpen: bool): void {
  const b = a + toB;
  if (!isOpen) {
    const isOpening = i32x4.gt_s(sub(max4(surfaceOf(a), surfaceOf(b)), sillOf(a, b)), gapOf(a, b));
    setFour(RIGHT_VOLUME, i, v128.andnot(getFour(RIGHT_VOLUME, i), isOpening));
    setFour(LEFT_VOLUME, i, v128.andnot(getFour(LEFT_VOLUME, i), isOpening));
  }
  const velocity = getFour(VELOCITY, i);
  let carried = add(
    velocity,
    advection(i, velocity, i32x4.shr_s(add(getFour(DEPTH, a), getFour(DEPTH, b)), 1)),
  );
  const turn = getFour(TURN, i);
  setFour(ACROSS, i, shiftTowardZero(sub(getFour(LEFT_INWARD, i), getFour(RIGHT_INWARD, i)), 2));
  if (v128.any_true(turn)) carried = add(carried, coriolis(velocity, getFour(ACROSS, i), turn));
  setFour(DRIVEN, i, applyInertia(carried));
}

function coriolis(velocity: v128, across: v128, turn: v128): v128 {
  const shortened = mul(shiftTowardZero(velocity, 8), v128.and(turn, splat(0xffff)));
  return i32x4.neg(
    shiftTowardZero(add(shortened, mul(shiftTowardZero(across, 8), i32x4.shr_s(turn, 16))), 8),
  );
}

/** The product fits a word only unsigned. */
function applyInertia(velocity: v128): v128 {
  if (inertia === 256) return velocity;
  return signedAs(i32x4.shr_u(mul(i32x4.abs(velocity), splat(inertia)), 8), velocity);
}

function drive(i: i32, a: i32, toB: i32, isOpen: bool): void {
  const b = a + toB;
  const sill = sillOf(a, b);
  const lowest = sub(sill, fall);
  const drop = sub(max4(getFour(PUSHING_HEAD, a), lowest), max4(getFour(PUSHING_HEAD, b), lowest));
  const difference = add(drop, sub(getFour(REST, b), getFour(REST, a)));
  const push = signedAs(i32x4.shr_u(mul(fluidity, quarterRoundedHeight(difference)), 6), difference);
  const driven = add(getFour(DRIVEN, i), push);
  const height = sub(upstream(HEAD, a, b, i32x4.gt_s(driven, splat(0))), sill);
  const top = isOpen ? splat(WALL_FLOOR) : min4(add(sill, gapOf(a, b)), splat(WALL_FLOOR));
  const moves = v128.and(i32x4.ge_s(height, film), i32x4.lt_s(sill, top));
  setFour(DRIVEN, i, v128.and(driven, moves));
  setFour(HEIGHT, i, v128.and(height, moves));
  setFour(LOG_DEPTH, i, log2(isOpen ? height : min4(height, gapOf(a, b))));
}

function findDrag(i: i32, a: i32, toB: i32, isOpen: bool): void {
  if (inertia === 0) return setFour(DRAG, i, splat(0));
  const b = a + toB;
  const isForward = i32x4.gt_s(getFour(DRIVEN, i), splat(0));
  const velocity = getFour(VELOCITY, i);
  const friction = frictionAt(getFour(LOG_DEPTH, i), upstream(FRICTION, a, b, isForward));
  let drag = exp2(add(friction, log2(v128.or(hypot(velocity, getFour(ACROSS, i)), splat(1)))));
  if (isStiff) setFour(TERMINAL, i, terminalSpeed(i32x4.abs(getFour(DRIVEN, i)), friction));
  if (!isOpen) {
    const approachDepth = min4(getFour(HEIGHT, i), sub(upstream(CEILING, a, b, isForward), sillOf(a, b)));
    drag = add(drag, entryDrag(i32x4.abs(velocity), approachDepth, gapOf(a, b)));
    drag = add(drag, v128.and(i32x4.gt_s(getFour(HEIGHT, i), gapOf(a, b)), splat(PIPE_DRAG)));
  }
  setFour(DRAG, i, drag);
}

function frictionAt(logDepth: v128, friction: v128): v128 {
  return sub(friction, add(logDepth, i32x4.shr_s(mul(logDepth, splat(1365)), 12)));
}

function terminalSpeed(driven: v128, friction: v128): v128 {
  return exp2(i32x4.shr_s(add(log2(v128.or(driven, splat(1))), sub(splat(19 * OCTAVE), friction)), 1));
}

function entryDrag(speed: v128, approachDepth: v128, gap: v128): v128 {
  const isForcedIn = i32x4.gt_s(approachDepth, gap);
  if (!v128.any_true(isForcedIn)) return splat(0);
  const loss = mulDiv(splat(ENTRY_LOSS), sub(approachDepth, gap), approachDepth);
  return v128.and(i32x4.shr_s(mul(i32x4.shr_s(speed, 5), loss), 9), isForcedIn);
}

function holdBack(i: i32, a: i32, toB: i32, isOpen: bool): void {
  const b = a + toB;
  const driven = getFour(DRIVEN, i);
  const height = getFour(HEIGHT, i);
  const threshold = isOpen ? sticking : choose(hasFlag(a, b, IS_TIGHT), tightSticking, sticking);
  const unstuck = sub(i32x4.abs(driven), max4(threshold, smallExp2(sub(cling, getFour(LOG_DEPTH, i)))));
  const dragged = fractionOf(i32x4.abs(driven), reciprocal(38, add(splat(WHOLE), getFour(DRAG, i))));
  const waveSquared = mul(fluidity, min4(isOpen ? height : min4(height, gapOf(a, b)), deep));
  let speed = clamp(min4(unstuck, dragged), splat(0), topSpeed(waveSquared, getFour(ACROSS, i)));
  if (isStiff && inertia > 0) speed = min4(speed, getFour(TERMINAL, i));

  const rise = signedAs(sub(getFour(FLOOR, b), getFour(FLOOR, a)), driven);
  const isWeir = i32x4.gt_s(rise, splat(0));
  if (inertia > 0 && v128.any_true(v128.and(isWeir, mayBeCritical(speed, waveSquared)))) {
    const approach = choose(
      i32x4.shr_s(driven, 31),
      i32x4.neg(getFour(AHEAD_VELOCITY, i)),
      getFour(BACK_VELOCITY, i),
    );
    const isStep = i32x4.gt_s(mul(rise, splat(10)), height);
    const limit = oblique(
      criticalSpeed(height, max4(approach, splat(0)), getFour(LOG_DEPTH, i)),
      v128.and(getFour(ACROSS, i), isStep),
    );
    speed = i32x4.min_u(speed, v128.or(limit, v128.not(isWeir)));
  }
  const free = signedAs(speed, driven);
  const velocity = isOpen ? free : v128.and(relax(i, a, b, free), i32x4.gt_s(height, splat(0)));
  setFour(usize(get(TARGET, i)), 0, velocity);
}

/** `waveSquared` is Fluidity × depth, the square of the speed of a wave. Its high half is the conductance. */
function topSpeed(waveSquared: v128, across: v128): v128 {
  const together = sub(
    splat(COURANT_LIMIT),
    i32x4.dot_i16x8_s(waveSquared, splat(COURANT_PER_CONDUCTANCE << 16)),
  );
  return min4(splat(TOP_VELOCITY), sub(together, min4(i32x4.abs(across), i32x4.shr_s(together, 1))));
}

/** Whether a speed is near the least that the limit of critical flow can be. Most are not, and skip that work. */
function mayBeCritical(speed: v128, waveSquared: v128): v128 {
  const coarse = add(i32x4.shr_s(speed, 9), splat(1));
  return i32x4.gt_s(i32x4.dot_i16x8_s(coarse, coarse), i32x4.shr_s(waveSquared, 5));
}

function criticalSpeed(height: v128, approach: v128, logDepth: v128): v128 {
  // The coarse speed fits half a word, where multiplying is quicker.
  const coarse = i32x4.shr_s(approach, 9);
  const velocityHead = i32x4.shr_s(mul(i32x4.shr_s(i32x4.dot_i16x8_s(coarse, coarse), 12), perFluidity), 6);
  const logEnergy = log2(add(height, velocityHead));
  return exp2(sub(add(add(critical, logEnergy), i32x4.shr_s(logEnergy, 1)), logDepth));
}

function oblique(speed: v128, across: v128): v128 {
  return sub(speed, clamp(sub(i32x4.abs(across), i32x4.shr_s(speed, 3)), splat(0), i32x4.shr_s(speed, 2)));
}

/** Slows the change of the links whose conductance is over their limit. */
function relax(i: i32, a: i32, b: i32, to: v128): v128 {
  const height = sub(max4(getFour(HEAD, a), getFour(HEAD, b)), sillOf(a, b));
  const conductance = i32x4.shr_s(mul(min4(min4(height, gapOf(a, b)), deep), fluidity), 16);
  const wetLinks = splat(IS_TIGHT - 1);
  const degree = max4(
    splat(4),
    max4(v128.and(getFour(STATUS, a), wetLinks), v128.and(getFour(STATUS, b), wetLinks)),
  );
  const shares = choose(hasFlag(a, b, IS_TIGHT), i32x4.shl(degree, ctz(PRESSURE)), degree);
  const limit = mulDiv(splat(STABLE_CONDUCTANCE), splat(1), shares);
  const isStiff = i32x4.gt_s(conductance, limit);
  if (!v128.any_true(isStiff)) return to;
  const change = sub(applyInertia(getFour(VELOCITY, i)), to);
  const lag = fractionOf(i32x4.abs(change), mulDiv(splat(WHOLE), sub(conductance, limit), conductance));
  return add(to, v128.and(signedAs(lag, change), isStiff));
}
