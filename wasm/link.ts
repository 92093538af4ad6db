// The arithmetic of a batch of links. Twin: packages/shared/src/water/step/link.ts, which explains each term.
//
// Each stage is a short loop of its own, so that its values fit the registers and a processor can overlap its turns.
// A stage works on four links: `i` is their place in the batch, and `a` the cell of their ends a.
import {
  COURANT_LIMIT,
  COURANT_PER_CONDUCTANCE,
  ENTRY_LOSS,
  MAX_H_TO,
  PIPE_DRAG,
  PRESSURE,
  STABLE_CONDUCTANCE,
  TOP_VELOCITY,
} from '../packages/shared/src/water/step/constants';
import { advected, findInflows, invertTotals, readAcross } from './advection';
import {
  BATCH,
  CEILING,
  FLOOR,
  FRICTION,
  GATHERED,
  HEAD,
  PUSHING_HEAD,
  REST,
  STATUS,
  stepToB,
  TURN,
} from './batch';
import {
  cling,
  critical,
  deep,
  fall,
  fluidity,
  hasRestLevels,
  hasTurns,
  inertia,
  isStiff,
  perFluidity,
  sticking,
  tightSticking,
  underFilm,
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
  negated,
  negatedWhere,
  shiftTowardZero,
  signedAs,
  splat,
  sub,
  WORD,
} from './lib/lanes';
import { address, get, getFour, set, setFour } from './lib/memory';
import { IS_TIGHT, WAS_TIGHT } from './state';
import {
  AHEAD,
  around,
  BACK,
  MINUS_A,
  MINUS_B,
  OWN,
  PLUS_A,
  PLUS_B,
  setAround,
  VELOCITIES,
  VOLUMES,
} from './stencil';

/** What one stage leaves for the next. ACROSS is counted toward the plus side of the stencil. */
const ACROSS = memory.data(BATCH * WORD, 16);
const LOG_SPEED = memory.data(BATCH * WORD, 16);
const DRIVEN = memory.data(BATCH * WORD, 16);
const HEIGHT = memory.data(BATCH * WORD, 16);
const LOG_DEPTH = memory.data(BATCH * WORD, 16);
const LOG_FRICTION = memory.data(BATCH * WORD, 16);
const DRAG = memory.data(BATCH * WORD, 16);
const SPEED = memory.data(BATCH * WORD, 16);

/** The least that `topSpeed` can be. */
const SAFE_SPEED = (COURANT_LIMIT - COURANT_PER_CONDUCTANCE * (STABLE_CONDUCTANCE >> 2)) >> 1;

/** For each four links, at the first of them: the cell of their ends a, and their index among the results. */
const GROUPS = memory.data(BATCH * WORD, 16);

export function setGroup(i: i32, a: i32, index: i32): void {
  set(GROUPS, i, a);
  set(address(GROUPS, 1), i, index);
}

/** These three compute the first `count` links of the batch. */
// @noinline
export function nextAlongX(count: i32, results: usize): void {
  nextVelocities(count, 0, results);
}

// @noinline
export function nextAlongZ(count: i32, results: usize): void {
  nextVelocities(count, 1, results);
}

// @noinline
export function nextGathered(count: i32, results: usize): void {
  nextVelocities(count, GATHERED, results);
}

function nextVelocities(count: i32, layout: i32, results: usize): void {
  if (layout === GATHERED) for (let i = 0; i < count; i += LANES) meetRoofs(get(GROUPS, i));
  for (let i = 0; i < count; i += LANES) findSpeeds(i, get(GROUPS, i), layout);
  for (let i = 0; i < count; i += LANES) findInflows(i, get(GROUPS, i), layout);
  for (let i = 0; i < count; i += LANES) invertTotals(i);
  for (let i = 0; i < count; i += LANES) setFour(DRIVEN, i, advected(i, get(GROUPS, i), layout));
  if (hasTurns) for (let i = 0; i < count; i += LANES) addCoriolis(i, get(GROUPS, i), layout);
  if (inertia !== 256)
    for (let i = 0; i < count; i += LANES) setFour(DRIVEN, i, applyInertia(getFour(DRIVEN, i)));
  for (let i = 0; i < count; i += LANES) push(i, get(GROUPS, i), layout);
  for (let i = 0; i < count; i += LANES) readUpstream(i, get(GROUPS, i), layout);
  for (let i = 0; i < count; i += LANES) findLosses(i, get(GROUPS, i), layout);
  if (inertia !== 0) for (let i = 0; i < count; i += LANES) applyDrag(i);
  if (inertia !== 0 && isStiff) for (let i = 0; i < count; i += LANES) limitToTerminal(i);
  for (let i = 0; i < count; i += LANES)
    setFour(results, get(address(GROUPS, 1), i), finish(i, get(GROUPS, i), layout));
}

/** A field of the ends b. */
function atB(field: usize, a: i32, layout: i32): v128 {
  return getFour(address(field, stepToB(layout)), a);
}

function sillOf(a: i32, layout: i32): v128 {
  return max4(getFour(FLOOR, a), atB(FLOOR, a, layout));
}

function gapOf(a: i32): v128 {
  return sub(min4(getFour(CEILING, a), atB(CEILING, a, GATHERED)), sillOf(a, GATHERED));
}

/** The part of a height over the sill that the opening lets through. */
function withinGap(height: v128, a: i32, layout: i32): v128 {
  return layout === GATHERED ? min4(height, gapOf(a)) : height;
}

function hasFlag(a: i32, flag: i32): v128 {
  return i32x4.gt_s(v128.and(v128.or(getFour(STATUS, a), atB(STATUS, a, GATHERED)), splat(flag)), splat(0));
}

/** A field of the end that the water comes from. */
function upstream(field: usize, a: i32, layout: i32, driven: v128): v128 {
  return choose(i32x4.gt_s(driven, splat(0)), getFour(field, a), atB(field, a, layout));
}

/** Does `softenImpact`, and shuts the sides of openings. */
function meetRoofs(a: i32): void {
  const headA = getFour(HEAD, a);
  const headB = atB(HEAD, a, GATHERED);
  const velocity = around(VELOCITIES, OWN, a, GATHERED);
  const isRamming = i32x4.gt_s(signedAs(sub(headB, headA), velocity), splat(MAX_H_TO));
  const isSlowed = v128.andnot(hasFlag(a, IS_TIGHT), v128.andnot(hasFlag(a, WAS_TIGHT), isRamming));
  setAround(VELOCITIES, OWN, a, choose(isSlowed, shiftTowardZero(velocity, 2), velocity));

  const ceilingA = getFour(CEILING, a);
  const ceilingB = atB(CEILING, a, GATHERED);
  const isOpening = i32x4.gt_s(max4(min4(headA, ceilingA), min4(headB, ceilingB)), min4(ceilingA, ceilingB));
  shut(PLUS_A, a, isOpening);
  shut(PLUS_B, a, isOpening);
  shut(MINUS_A, a, isOpening);
  shut(MINUS_B, a, isOpening);
}

function shut(place: i32, a: i32, isOpening: v128): void {
  setAround(VOLUMES, place, a, v128.andnot(around(VOLUMES, place, a, GATHERED), isOpening));
}

function findSpeeds(i: i32, a: i32, layout: i32): void {
  const velocity = around(VELOCITIES, OWN, a, layout);
  const across = shiftTowardZero(readAcross(i, a, layout), 2);
  setFour(ACROSS, i, across);
  setFour(LOG_SPEED, i, log2(v128.or(hypot(velocity, across), splat(1))));
}

function addCoriolis(i: i32, a: i32, layout: i32): void {
  const turn = getFour(TURN, a);
  const shortened = mul(
    shiftTowardZero(around(VELOCITIES, OWN, a, layout), 8),
    v128.and(turn, splat(0xffff)),
  );
  const turned = mul(shiftTowardZero(getFour(ACROSS, i), 8), i32x4.shr_s(turn, 16));
  // The plus side of an open link along z is its left.
  const loss = shiftTowardZero(layout === 1 ? sub(shortened, turned) : add(shortened, turned), 8);
  setFour(DRIVEN, i, sub(getFour(DRIVEN, i), loss));
}

/** The product fits a word only unsigned. */
function applyInertia(velocity: v128): v128 {
  return signedAs(i32x4.shr_u(mul(i32x4.abs(velocity), splat(inertia)), 8), velocity);
}

/** Adds what h_to drives. */
function push(i: i32, a: i32, layout: i32): void {
  const lowest = sub(sillOf(a, layout), fall);
  const drop = sub(max4(getFour(PUSHING_HEAD, a), lowest), max4(atB(PUSHING_HEAD, a, layout), lowest));
  const difference = hasRestLevels ? add(drop, sub(atB(REST, a, layout), getFour(REST, a))) : drop;
  const gain = signedAs(i32x4.shr_u(mul(fluidity, quarterRoundedHeight(difference)), 6), difference);
  setFour(DRIVEN, i, add(getFour(DRIVEN, i), gain));
}

/** Finds the depth and the friction of the water that each link draws on, and stops the links that have none. */
function readUpstream(i: i32, a: i32, layout: i32): void {
  const driven = getFour(DRIVEN, i);
  const height = sub(upstream(HEAD, a, layout, driven), sillOf(a, layout));
  let moves = i32x4.gt_s(height, underFilm);
  if (layout === GATHERED) moves = v128.and(moves, i32x4.gt_s(gapOf(a), splat(0)));
  const friction = upstream(FRICTION, a, layout, driven);
  const logDepth = log2(withinGap(height, a, layout));
  setFour(DRIVEN, i, v128.and(driven, moves));
  setFour(HEIGHT, i, v128.and(height, moves));
  setFour(LOG_DEPTH, i, logDepth);
  setFour(LOG_FRICTION, i, frictionAt(logDepth, friction));
}

function frictionAt(logDepth: v128, friction: v128): v128 {
  return sub(sub(friction, logDepth), i32x4.shr_s(mul(logDepth, splat(1365)), 12));
}

/** Begins each speed as what Threshold and clinging leave, which later stages can only lower, and finds the drag. */
function findLosses(i: i32, a: i32, layout: i32): void {
  const clinging = smallExp2(sub(cling, getFour(LOG_DEPTH, i)));
  const threshold = layout === GATHERED ? choose(hasFlag(a, IS_TIGHT), tightSticking, sticking) : sticking;
  setFour(SPEED, i, sub(i32x4.abs(getFour(DRIVEN, i)), max4(threshold, clinging)));
  setFour(DRAG, i, dragOf(i, a, layout));
}

function dragOf(i: i32, a: i32, layout: i32): v128 {
  let drag = exp2(add(getFour(LOG_FRICTION, i), getFour(LOG_SPEED, i)));
  if (layout === GATHERED) {
    const height = getFour(HEIGHT, i);
    const gap = gapOf(a);
    const approachDepth = min4(
      height,
      sub(upstream(CEILING, a, layout, getFour(DRIVEN, i)), sillOf(a, layout)),
    );
    drag = add(drag, entryDrag(i32x4.abs(around(VELOCITIES, OWN, a, layout)), approachDepth, gap));
    drag = add(drag, v128.and(i32x4.gt_s(height, gap), splat(PIPE_DRAG)));
  }
  return drag;
}

function entryDrag(speed: v128, approachDepth: v128, gap: v128): v128 {
  const loss = mulDiv(splat(ENTRY_LOSS), sub(approachDepth, gap), approachDepth);
  return v128.and(i32x4.shr_s(mul(i32x4.shr_s(speed, 5), loss), 9), i32x4.gt_s(approachDepth, gap));
}

function applyDrag(i: i32): void {
  const kept = reciprocal(38, add(splat(WHOLE), getFour(DRAG, i)));
  setFour(SPEED, i, min4(fractionOf(i32x4.abs(getFour(DRIVEN, i)), kept), getFour(SPEED, i)));
}

function limitToTerminal(i: i32): void {
  const logDriven = log2(v128.or(i32x4.abs(getFour(DRIVEN, i)), splat(1)));
  const terminal = exp2(i32x4.shr_s(add(logDriven, sub(splat(19 * OCTAVE), getFour(LOG_FRICTION, i))), 1));
  setFour(SPEED, i, min4(terminal, getFour(SPEED, i)));
}

/** Applies the limits that few links come near, and returns the velocities. */
function finish(i: i32, a: i32, layout: i32): v128 {
  const isBackward = i32x4.shr_s(getFour(DRIVEN, i), 31);
  const rise = negatedWhere(isBackward, sub(atB(FLOOR, a, layout), getFour(FLOOR, a)));
  const isWeir = i32x4.gt_s(rise, splat(0));
  let speed = max4(getFour(SPEED, i), splat(0));
  if (v128.any_true(i32x4.gt_s(speed, v128.andnot(splat(SAFE_SPEED), isWeir)))) {
    const waveSquared = mul(fluidity, min4(withinGap(getFour(HEIGHT, i), a, layout), deep));
    speed = i32x4.min_u(speed, topSpeed(waveSquared, getFour(ACROSS, i)));
    if (inertia > 0 && v128.any_true(v128.and(isWeir, mayBeCritical(speed, waveSquared))))
      speed = i32x4.min_u(speed, v128.or(speedOverWeir(i, a, layout, isBackward, rise), v128.not(isWeir)));
  }
  const free = negatedWhere(isBackward, speed);
  return layout === GATHERED ? v128.and(relax(a, free), i32x4.gt_s(getFour(HEIGHT, i), splat(0))) : free;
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

function speedOverWeir(i: i32, a: i32, layout: i32, isBackward: v128, rise: v128): v128 {
  const ofAhead = negated(around(VELOCITIES, AHEAD, a, layout));
  const approach = max4(choose(isBackward, ofAhead, around(VELOCITIES, BACK, a, layout)), splat(0));
  const height = getFour(HEIGHT, i);
  const isStep = i32x4.gt_s(mul(rise, splat(10)), height);
  return oblique(
    criticalSpeed(height, approach, getFour(LOG_DEPTH, i)),
    v128.and(getFour(ACROSS, i), isStep),
  );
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

/** Slows the change of the gathered links whose conductance is over their limit. */
function relax(a: i32, to: v128): v128 {
  const height = sub(max4(getFour(HEAD, a), atB(HEAD, a, GATHERED)), sillOf(a, GATHERED));
  const conductance = i32x4.shr_s(mul(min4(min4(height, gapOf(a)), deep), fluidity), 16);
  const wetLinks = splat(IS_TIGHT - 1);
  const degree = max4(
    splat(4),
    max4(v128.and(getFour(STATUS, a), wetLinks), v128.and(atB(STATUS, a, GATHERED), wetLinks)),
  );
  const shares = choose(hasFlag(a, IS_TIGHT), i32x4.shl(degree, ctz(PRESSURE)), degree);
  const isOverLimit = i32x4.gt_s(mul(conductance, shares), splat(STABLE_CONDUCTANCE));
  if (!v128.any_true(isOverLimit)) return to;
  const limit = mulDiv(splat(STABLE_CONDUCTANCE), splat(1), shares);
  const change = sub(applyInertia(around(VELOCITIES, OWN, a, GATHERED)), to);
  const lag = fractionOf(i32x4.abs(change), mulDiv(splat(WHOLE), sub(conductance, limit), conductance));
  return add(to, v128.and(signedAs(lag, change), isOverLimit));
}
