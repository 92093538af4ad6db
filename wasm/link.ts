// The arithmetic of four links at once. Twin: packages/shared/src/water/step/link.ts, which explains each term.
import {
  CAP_HEIGHT,
  DEEP,
  FILM,
  PRESSURE,
  STABLE_CONDUCTANCE,
} from '../packages/shared/src/water/step/constants';
import { ONE } from '../packages/shared/src/water/units';
import { degreesOf } from './basin';
import { quarterRoundedHeight } from './height-byte';
import { HEAD, REST, SPAN, STATUS, WATER } from './lib/halo';
import { add, clamp, divide, isqrt, max4, min4, shiftTowardZero, signedAs, splat, sub } from './lib/lanes';
import { getFour } from './lib/memory';
import { ceilingsOf, floorsOf } from './lib/slots';
import { IS_TIGHT, WAS_TIGHT } from './state';

let fluidity: v128;
let threshold: v128;
let inertia: v128;

export function configure(newFluidity: i32, newThreshold: i32, newInertia: i32): void {
  fluidity = splat(newFluidity);
  threshold = splat(newThreshold);
  inertia = splat(newInertia);
}

/**
 * Computes four links, from the scratch cells at `a` to those at `b`. It replaces their flows, stores their V_to,
 * and returns the bits of the flows that changed.
 */
export function transfer(a: i32, b: i32, flows: usize, crossed: usize): v128 {
  const flowBefore = v128.load(flows);
  const floorA = floorsOf(getFour(SPAN, a));
  const floorB = floorsOf(getFour(SPAN, b));
  const sill = max4(floorA, floorB);
  const ha = heightOver(getFour(HEAD, a), sill);
  const hb = heightOver(getFour(HEAD, b), sill);
  const higher = max4(ha, hb);
  if (!v128.any_true(i32x4.gt_s(higher, splat(FILM - 1)))) {
    v128.store(flows, splat(0));
    v128.store(crossed, splat(0));
    return flowBefore;
  }

  // Most basins are not tight, and have no more than four links.
  const availableA = available(ha, getFour(WATER, a));
  const availableB = available(hb, getFour(WATER, b));
  let capA = i32x4.shr_s(availableA, 2);
  let capB = i32x4.shr_s(availableB, 2);
  let limit = splat(STABLE_CONDUCTANCE / 4);
  let carried = flowBefore;
  if (v128.any_true(i32x4.gt_s(max4(getFour(STATUS, a), getFour(STATUS, b)), splat(4)))) {
    const degreeA = degreesOf(getFour(STATUS, a));
    const degreeB = degreesOf(getFour(STATUS, b));
    const flags = v128.or(getFour(STATUS, a), getFour(STATUS, b));
    const isTight = hasFlag(flags, IS_TIGHT);
    const becomesTight = v128.andnot(isTight, hasFlag(flags, WAS_TIGHT));
    capA = divide(availableA, degreeA);
    capB = divide(availableB, degreeB);
    limit = divide(splat(STABLE_CONDUCTANCE), max4(degreeA, degreeB));
    limit = v128.bitselect(i32x4.shr_s(limit, ctz(PRESSURE)), limit, isTight);
    carried = v128.bitselect(shiftTowardZero(carried, 2), carried, becomesTight);
  }

  // Only the end with the higher floor can be over a drop.
  const gap = sub(min4(ceilingsOf(getFour(SPAN, a)), ceilingsOf(getFour(SPAN, b))), sill);
  const isLevel = i32x4.eq(floorA, floorB);
  if (!i32x4.all_true(isLevel)) {
    const dropsToB = i32x4.gt_s(floorA, floorB);
    const over = min4(v128.bitselect(ha, hb, dropsToB), splat(CAP_HEIGHT));
    const critical = criticalFlow(over, min4(over, gap));
    capA = i32x4.min_u(capA, v128.or(critical, v128.not(dropsToB)));
    capB = i32x4.min_u(capB, v128.or(critical, v128.or(dropsToB, isLevel)));
  }

  // The push and the direct flow are magnitudes here, and take their sign from the height.
  const height = add(sub(ha, hb), sub(getFour(REST, b), getFour(REST, a)));
  const quarterHTo = quarterRoundedHeight(height);
  const c = conductance(min4(higher, gap), limit);
  const push = pushOf(c, quarterHTo);
  const flow = applyFriction(add(applyInertia(carried), signedAs(push, height)), c);
  const vTo = add(flow, signedAs(directFlow(push, quarterHTo), height));

  const maxFlow = i32x4.shl(capA, 8);
  const minFlow = i32x4.neg(i32x4.shl(capB, 8));
  const flowAfter = clamp(flow, minFlow, maxFlow);
  v128.store(flows, flowAfter);
  v128.store(crossed, shiftTowardZero(clamp(vTo, minFlow, maxFlow), 8));
  return v128.xor(flowBefore, flowAfter);
}

function heightOver(head: v128, sill: v128): v128 {
  return max4(splat(0), sub(head, sill));
}

function conductance(depth: v128, limit: v128): v128 {
  return min4(i32x4.shr_s(i32x4.mul(min4(depth, splat(DEEP)), fluidity), 16), limit);
}

/** c × |h_to| / 256. The product fits a word only unsigned, and with a quarter of |h_to|. */
function pushOf(c: v128, quarterHTo: v128): v128 {
  return i32x4.shr_u(i32x4.mul(c, quarterHTo), 6);
}

/** flow × inertia / 256, in two parts as the product is too long for a word. */
function applyInertia(flow: v128): v128 {
  const magnitude = i32x4.abs(flow);
  const fine = i32x4.shr_u(i16x8.mul(v128.and(magnitude, splat(255)), inertia), 8);
  return signedAs(add(i32x4.mul(i32x4.shr_u(magnitude, 8), inertia), fine), flow);
}

function applyFriction(flow: v128, c: v128): v128 {
  const friction = add(i32x4.shr_s(i32x4.mul(c, threshold), 8), splat(1));
  return sub(flow, clamp(flow, i32x4.neg(friction), friction));
}

function directFlow(push: v128, quarterHTo: v128): v128 {
  return v128.and(i32x4.shr_u(push, 2), i32x4.gt_s(i32x4.shl(quarterHTo, 2), threshold));
}

function available(height: v128, water: v128): v128 {
  const amount = min4(min4(height, splat(CAP_HEIGHT)), water);
  return v128.and(amount, i32x4.gt_s(amount, splat(FILM - 1)));
}

function criticalFlow(height: v128, depth: v128): v128 {
  const isShallow = i32x4.lt_s(height, splat(ONE));
  const root = isqrt(v128.bitselect(i32x4.shl(height, 8), height, isShallow));
  const product = i32x4.mul(root, v128.bitselect(depth, i32x4.shr_s(depth, 8), isShallow));
  return v128.bitselect(i32x4.shr_s(product, 16), i32x4.shr_s(product, 4), isShallow);
}

function hasFlag(statuses: v128, flag: i32): v128 {
  return i32x4.gt_s(v128.and(statuses, splat(flag)), splat(0));
}
