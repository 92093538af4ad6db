// The arithmetic of one basin, with a lane for each of its sides.
// Twin: packages/shared/src/sand/step/transport.ts, which explains each term.
import {
  EASY_CLIMB,
  LEAST_SLUMP,
  LOAD_PER_STRESS,
  MAX_BED_LOAD,
  MAX_LOAD,
  MAX_STRESS,
  ROOM_SHIFT,
  SAND_TICKS,
  SOAKING_DEPTH,
} from '../../packages/shared/src/sand/step/constants';
import { ONE } from '../../packages/shared/src/water/units';
import { hypot, mulDiv } from '../fixed-point';
import { add, clamp, max4, min4, mul, splat, sub, sumOf, WORD } from '../lib/lanes';
import { address, get } from '../lib/memory';
import { readWord, readWords } from '../lib/parameters';

/** Four words for each binding: its steepest dry drop, its steepest wet one, and the square of its critical speed. */
const STRENGTHS = memory.data(16 * WORD, 16);
let carrying: i32;

export function readSandCoefficients(): void {
  carrying = readWord();
  const bindings = readWord();
  for (let binding = 0; binding < bindings; binding++) readWords(address(STRENGTHS, 4 * binding), 3);
}

export function sandLeaving(
  sand: i32,
  binding: i32,
  depth: i32,
  drops: v128,
  outflows: v128,
  waters: v128,
  rooms: v128,
  currents: v128,
): v128 {
  const isWetBelow = v128.and(i32x4.gt_s(drops, splat(0)), i32x4.gt_s(waters, splat(SOAKING_DEPTH)));
  const isWet = i32(depth > SOAKING_DEPTH) | i32(v128.any_true(isWetBelow));
  const slumping = slumped(drops, get(STRENGTHS, 4 * binding + isWet));
  const critical = get(STRENGTHS, 4 * binding + 2);
  let carried = bedLoad(drops, outflows, depth, critical);
  if (v128.any_true(currents)) carried = max4(carried, bankLoss(drops, waters, currents, critical));
  const amounts = min4(max4(slumping, carried), i32x4.shr_s(rooms, ROOM_SHIFT));
  const total = sumOf(amounts);
  return total <= sand ? amounts : mulDiv(amounts, splat(sand), splat(total));
}

/** Swaps each side with the one opposite. */
function opposite(sides: v128): v128 {
  return i32x4.shuffle(sides, sides, 2, 3, 0, 1);
}

/** Swaps the axes. */
function across(sides: v128): v128 {
  return i32x4.shuffle(sides, sides, 1, 0, 3, 2);
}

function slumped(drops: v128, steepest: i32): v128 {
  const down = max4(drops, splat(0));
  const steeper = max4(down, opposite(down));
  const central = i32x4.shr_s(i32x4.abs(sub(drops, opposite(drops))), 1);
  const parts = i32x4.shr_s(add(steeper, min4(central, steeper)), 1);
  const slope = i32x4.extract_lane(max4(hypot(parts, across(parts)), max4(steeper, across(steeper))), 0);
  if (slope <= steepest) return splat(0);
  return mulDiv(down, splat(((slope - steepest) >> 2) + LEAST_SLUMP), splat(slope));
}

function fluxOf(speeds: v128, depths: v128, critical: i32): v128 {
  const halves = i32x4.shr_s(speeds, 1);
  const stresses = clamp(
    sub(i32x4.shr_s(mul(halves, halves), 10), splat(critical)),
    splat(0),
    splat(MAX_STRESS),
  );
  const unbounded = i32x4.shr_s(mul(stresses, splat(LOAD_PER_STRESS)), 8);
  const usual = min4(min4(unbounded, i32x4.shr_s(depths, 1)), splat(MAX_LOAD));
  const loads = min4(i32x4.shr_s(mul(usual, splat(carrying)), 8), splat(MAX_LOAD));
  return min4(i32x4.shr_s(mul(loads, speeds), ctz(ONE / SAND_TICKS)), splat(MAX_BED_LOAD));
}

function bankLoss(drops: v128, waters: v128, currents: v128, critical: i32): v128 {
  return i32x4.shr_s(mul(fluxOf(currents, waters, critical), clamp(drops, splat(0), splat(ONE))), 17);
}

function bedLoad(drops: v128, outflows: v128, depth: i32, critical: i32): v128 {
  const parts = max4(outflows, opposite(outflows));
  if (!v128.any_true(parts)) return splat(0);
  const speed = hypot(parts, across(parts));
  const flux = fluxOf(speed, splat(depth), critical);
  if (!v128.any_true(flux)) return splat(0);
  const climb = max4(splat(0), sub(splat(-EASY_CLIMB), drops));
  const drift = sub(clamp(drops, splat(0), splat(ONE)), i32x4.shl(climb, 1));
  const shares = add(mulDiv(outflows, splat(4096), speed), i32x4.shr_s(drift, 4));
  return i32x4.shr_s(mul(flux, max4(shares, splat(0))), 12);
}
