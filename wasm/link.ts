// The arithmetic of four links at once. Twins: water/height-byte.ts and water/link.ts, which explain it.
import { CAP_HEIGHT, DEEP, FILM, PRESSURE, STABLE_CONDUCTANCE } from '../packages/shared/src/water/step/link';
import { ONE } from '../packages/shared/src/water/units';
import { add, all, clamp, divide, isqrt, least, most, shrink, signedAs, sub } from './lib/lanes';
import { ceilingsOf, floorsOf, HEAD, read, REST, SPAN, TRAITS, WATER } from './lib/halo';
import { IS_TIGHT, WAS_TIGHT } from './state';

let fluidity: v128;
let threshold: v128;
let inertia: v128;

export function configure(newFluidity: i32, newThreshold: i32, newInertia: i32): void {
  fluidity = all(newFluidity);
  threshold = all(newThreshold);
  inertia = all(newInertia);
}

/**
 * A quarter of |h_to|: the height as its byte would give it back, with four significant bits and none under 4.
 * A float loses just the other bits when it is added to one 2²⁰ times as large. The half sends ties away from zero.
 */
function quarterHeightTo(height: v128): v128 {
  const magnitude = f32x4.convert_i32x4_s(i32x4.min_u(i32x4.abs(height), all(15 * ONE)));
  const power = v128.and(most(magnitude, f32x4.splat(32)), f32x4.splat(Infinity));
  const large = add(power, all(20 << 23));
  const rounded = f32x4.sub(f32x4.add(f32x4.add(magnitude, f32x4.splat(0.5)), large), large);
  const fours = f32x4.splat(0x200_0000);
  return sub(f32x4.add(rounded, fours), fours);
}

/** flow × inertia / 256, in two parts as the product is too long for a word. */
function keep(flow: v128): v128 {
  const magnitude = i32x4.abs(flow);
  const fine = i32x4.shr_u(i16x8.mul(v128.and(magnitude, all(255)), inertia), 8);
  return signedAs(add(i32x4.mul(i32x4.shr_u(magnitude, 8), inertia), fine), flow);
}

function criticalFlow(height: v128, depth: v128): v128 {
  const shallow = i32x4.lt_s(height, all(ONE));
  const root = isqrt(v128.bitselect(i32x4.shl(height, 8), height, shallow));
  const product = i32x4.mul(root, v128.bitselect(depth, i32x4.shr_s(depth, 8), shallow));
  return v128.bitselect(i32x4.shr_s(product, 16), i32x4.shr_s(product, 4), shallow);
}

/** The water that may leave a basin, before it is shared among its links. */
function available(height: v128, water: v128): v128 {
  const amount = least(least(height, all(CAP_HEIGHT)), water);
  return v128.and(amount, i32x4.gt_s(amount, all(FILM - 1)));
}

function degreesOf(traits: v128): v128 {
  return most(all(4), v128.and(traits, all(IS_TIGHT - 1)));
}

function has(traits: v128, flag: i32): v128 {
  return i32x4.gt_s(v128.and(traits, all(flag)), all(0));
}

/**
 * Works out four links, from the cells of the tray at `a` to those at `b`. It replaces their flows, stores their
 * V_to, and returns the bits of the flows that changed.
 */
export function transfer(a: i32, b: i32, flows: usize, crossed: usize): v128 {
  const before = v128.load(flows);
  const floorA = floorsOf(read(SPAN, a));
  const floorB = floorsOf(read(SPAN, b));
  const sill = most(floorA, floorB);
  const ha = most(all(0), sub(read(HEAD, a), sill));
  const hb = most(all(0), sub(read(HEAD, b), sill));
  const higher = most(ha, hb);
  if (!v128.any_true(i32x4.gt_s(higher, all(FILM - 1)))) {
    v128.store(flows, all(0));
    v128.store(crossed, all(0));
    return before;
  }

  // Most basins are not tight, and have no more than four links.
  const availableA = available(ha, read(WATER, a));
  const availableB = available(hb, read(WATER, b));
  let shareA = i32x4.shr_s(availableA, 2);
  let shareB = i32x4.shr_s(availableB, 2);
  let limit = all(STABLE_CONDUCTANCE / 4);
  let flow = before;
  if (v128.any_true(i32x4.gt_s(most(read(TRAITS, a), read(TRAITS, b)), all(4)))) {
    const degreeA = degreesOf(read(TRAITS, a));
    const degreeB = degreesOf(read(TRAITS, b));
    const flags = v128.or(read(TRAITS, a), read(TRAITS, b));
    const tight = has(flags, IS_TIGHT);
    shareA = divide(availableA, degreeA);
    shareB = divide(availableB, degreeB);
    limit = divide(all(STABLE_CONDUCTANCE), most(degreeA, degreeB));
    limit = v128.bitselect(i32x4.shr_s(limit, ctz(PRESSURE)), limit, tight);
    flow = v128.bitselect(shrink(flow, 2), flow, v128.andnot(tight, has(flags, WAS_TIGHT)));
  }

  // Only the end with the higher floor can be over a drop.
  const gap = sub(ceilingsOf(least(read(SPAN, a), read(SPAN, b))), sill);
  const level = i32x4.eq(floorA, floorB);
  if (!i32x4.all_true(level)) {
    const dropsToB = i32x4.gt_s(floorA, floorB);
    const over = least(v128.bitselect(ha, hb, dropsToB), all(CAP_HEIGHT));
    const critical = criticalFlow(over, least(over, gap));
    shareA = i32x4.min_u(shareA, v128.or(critical, v128.not(dropsToB)));
    shareB = i32x4.min_u(shareB, v128.or(critical, v128.or(dropsToB, level)));
  }

  const c = least(i32x4.shr_s(i32x4.mul(least(least(higher, gap), all(DEEP)), fluidity), 16), limit);
  const height = add(sub(ha, hb), sub(read(REST, b), read(REST, a)));
  const quarter = quarterHeightTo(height);
  const push = i32x4.shr_u(i32x4.mul(c, quarter), 6);
  const direct = v128.and(i32x4.shr_u(push, 2), i32x4.gt_s(i32x4.shl(quarter, 2), threshold));
  const friction = add(i32x4.shr_s(i32x4.mul(c, threshold), 8), all(1));
  flow = add(keep(flow), signedAs(push, height));
  flow = sub(flow, clamp(flow, i32x4.neg(friction), friction));

  const high = i32x4.shl(shareA, 8);
  const low = i32x4.neg(i32x4.shl(shareB, 8));
  const after = clamp(flow, low, high);
  v128.store(flows, after);
  v128.store(crossed, shrink(clamp(add(flow, signedAs(direct, height)), low, high), 8));
  return v128.xor(before, after);
}
