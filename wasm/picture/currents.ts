// The velocity and the foam of wet columns.
// Twins: packages/client/src/engine/surface.ts, and foam.ts there, which explains each term.
import {
  CALM_SPEED,
  FALL_DISCHARGE,
  FALL_FULL,
  FALL_START,
  FRONT_DEPTH,
  FRONT_FULL,
  FRONT_START,
  G,
  LEAST_FOAM,
  SHEAR_FOAM,
  SHEAR_FULL,
  SHEAR_START,
  SURGE_DEPTH,
  SURGE_FULL,
  SURGE_START,
} from '../../packages/client/src/engine/constants';
import { add, LANES, splat, sub } from '../lib/lanes';
import { setFour } from '../lib/memory';
import { all, greater, lesser, minus, over, plus, positivePart, ramp, times, toVoxels } from './floats';
import {
  BESIDE,
  CARRIED,
  drifted,
  gatherBeside,
  gatherLinks,
  INWARD,
  RISES,
  sideOf,
  SILLS,
  toSpeeds,
} from './links';
import {
  areWet,
  besideFour,
  DIRECTIONS,
  FOAM,
  LINKS_X,
  LINKS_Z,
  NEXT_FOAM,
  ownFour,
  PLAIN_BYTES,
  TILE_COLUMNS,
  WATERS,
} from './tile';

/** The w of each wet column's texel. */
export const BYTES = memory.data(PLAIN_BYTES, 16);

/** Fills BYTES and NEXT_FOAM. What they hold for a dry column means nothing. */
export function updateCurrents(seconds: f64, fade: f64, topSpeed: f64, isGlobe: bool): void {
  for (let column = 0; column < TILE_COLUMNS; column += LANES) {
    if (!v128.any_true(areWet(column))) continue;
    gatherLinks(column);
    const depth = toVoxels(ownFour(WATERS, column));
    const foam = nextFoam(column, depth, seconds, fade, isGlobe);
    const scale = over(all(0.5 / topSpeed), depth);
    const byteX = velocityByte(times(minus(flowOf(2, depth), flowOf(0, depth)), scale));
    const byteZ = velocityByte(times(minus(flowOf(3, depth), flowOf(1, depth)), scale));
    const foamByte = f32x4.nearest(times(foam, all(255)));
    setFour(NEXT_FOAM, column, foam);
    setFour(BYTES, column, plus(plus(byteX, times(byteZ, all(256))), times(foamByte, all(65536))));
  }
}

function flowOf(direction: i32, depth: v128): v128 {
  return times(sideOf(INWARD, direction), lesser(sideOf(CARRIED, direction), depth));
}

function velocityByte(share: v128): v128 {
  const size = f32x4.nearest(times(all(127), f32x4.sqrt(lesser(all(1), f32x4.abs(share)))));
  return plus(all(128), v128.or(size, v128.and(share, splat(1 << 31))));
}

function nextFoam(column: i32, depth: v128, seconds: f64, fade: f64, isGlobe: bool): v128 {
  gatherBeside(FOAM, column);
  let inflow = all(0);
  let brought = all(0);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const entering = positivePart(sideOf(INWARD, direction));
    inflow = plus(inflow, entering);
    brought = plus(brought, times(entering, sideOf(BESIDE, direction)));
  }
  const faded = times(drifted(ownFour(FOAM, column), inflow, brought, seconds), all(fade));
  const foam = v128.and(faded, f32x4.gt(faded, all(LEAST_FOAM)));
  const mayBreak = f32x4.gt(inflow, all(CALM_SPEED));
  return v128.any_true(mayBreak) ? greater(foam, v128.and(mayBreak, breaking(column, depth, isGlobe))) : foam;
}

function breaking(column: i32, depth: v128, isGlobe: bool): v128 {
  let convergence = all(0);
  let filling = all(0);
  let climb = all(0);
  let amount = all(0);
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const velocity = sideOf(INWARD, direction);
    const height = sideOf(CARRIED, direction);
    const discharge = times(velocity, height);
    convergence = plus(convergence, velocity);
    filling = plus(filling, discharge);
    const isSupercritical = f32x4.gt(times(velocity, velocity), times(all(G), height));
    const step = positivePart(f32x4.neg(sideOf(RISES, direction)));
    climb = plus(climb, v128.and(isSupercritical, times(positivePart(velocity), step)));
    const fall = ramp(FALL_START, FALL_FULL, sideOf(SILLS, direction));
    amount = greater(amount, times(fall, ramp(0, FALL_DISCHARGE, discharge)));
  }
  amount = greater(amount, ramp(FRONT_START, FRONT_FULL, over(filling, plus(depth, all(FRONT_DEPTH)))));
  if (isGlobe) return amount;
  const waveDepth = plus(depth, all(SURGE_DEPTH));
  const rise = lesser(plus(filling, climb), times(convergence, waveDepth));
  amount = greater(amount, ramp(SURGE_START, SURGE_FULL, over(rise, f32x4.sqrt(times(all(G), waveDepth)))));
  return greater(amount, times(all(SHEAR_FOAM), ramp(SHEAR_START, SHEAR_FULL, shearAt(column))));
}

function shearAt(column: i32): v128 {
  const nearX = ownFour(LINKS_X, column);
  const nearZ = ownFour(LINKS_Z, column);
  const farX = besideFour(LINKS_X, column, 1);
  const farZ = besideFour(LINKS_Z, column, 0);
  const isStill = v128.or(eitherIsZero(nearX, nearZ), eitherIsZero(farX, farZ));
  return toSpeeds(v128.andnot(i32x4.abs(add(sub(farZ, nearZ), sub(nearX, farX))), isStill));
}

function eitherIsZero(a: v128, b: v128): v128 {
  return v128.or(i32x4.eq(a, splat(0)), i32x4.eq(b, splat(0)));
}
