// The sky links of four columns at a time, as floats in voxels and seconds.
// Twin: packages/client/src/engine/basin-links.ts.
import { ONE, TICKS_PER_SECOND } from '../../packages/shared/src/water/units';
import { add, choose, LANES, max4, min4, splat, sub, WORD } from '../lib/lanes';
import { getFour, setFour } from '../lib/memory';
import { all, lesser, minus, over, plus, times, toVoxels } from './floats';
import {
  besideFour,
  deep,
  DIRECTIONS,
  film,
  floorsOf,
  LINKS_X,
  LINKS_Z,
  ownFour,
  SPANS,
  WATERS,
} from './tile';

/** Each of these has a vector for each direction. */
const SIDES_BYTES = DIRECTIONS * LANES * WORD;
/** Each link's velocity toward its column. */
export const INWARD = memory.data(SIDES_BYTES, 16);
/** The depth of the water that each link carries. */
export const CARRIED = memory.data(SIDES_BYTES, 16);
/** How far the floor and the surface at each link's other end lie above this column's surface. */
export const SILLS = memory.data(SIDES_BYTES, 16);
export const RISES = memory.data(SIDES_BYTES, 16);
/** What `gatherBeside` has read. */
export const BESIDE = memory.data(SIDES_BYTES, 16);

export function sideOf(sides: usize, direction: i32): v128 {
  return getFour(sides, direction * LANES);
}

/** Converts the velocities of links. */
export function toSpeeds(velocities: v128): v128 {
  return times(f32x4.convert_i32x4_s(velocities), all(<f64>TICKS_PER_SECOND / 256 / <f64>ONE));
}

export function gatherLinks(column: i32): void {
  const floor = floorsOf(ownFour(SPANS, column));
  const level = add(floor, ownFour(WATERS, column));
  gatherSide(column, 0, i32x4.neg(ownFour(LINKS_X, column)), floor, level);
  gatherSide(column, 1, i32x4.neg(ownFour(LINKS_Z, column)), floor, level);
  gatherSide(column, 2, besideFour(LINKS_X, column, 2), floor, level);
  gatherSide(column, 3, besideFour(LINKS_Z, column, 3), floor, level);
}

function gatherSide(column: i32, direction: i32, inward: v128, floor: v128, level: v128): void {
  const floorBeside = floorsOf(besideFour(SPANS, column, direction));
  const levelBeside = add(floorBeside, besideFour(WATERS, column, direction));
  const upstream = choose(i32x4.gt_s(inward, splat(0)), levelBeside, level);
  const depth = min4(sub(upstream, max4(floor, floorBeside)), deep);
  setFour(INWARD, direction * LANES, toSpeeds(inward));
  setFour(CARRIED, direction * LANES, toVoxels(v128.andnot(depth, i32x4.lt_s(depth, film))));
  setFour(SILLS, direction * LANES, toVoxels(sub(floorBeside, level)));
  setFour(RISES, direction * LANES, toVoxels(sub(levelBeside, level)));
}

export function gatherBeside(array: usize, column: i32): void {
  setFour(BESIDE, 0, besideFour(array, column, 0));
  setFour(BESIDE, LANES, besideFour(array, column, 1));
  setFour(BESIDE, 2 * LANES, besideFour(array, column, 2));
  setFour(BESIDE, 3 * LANES, besideFour(array, column, 3));
}

/** Upwind advection of foam or mud. The share that is replaced stops at all of it, so a long interval is stable. */
export function drifted(own: v128, inflow: v128, brought: v128, seconds: f64): v128 {
  const rate = lesser(all(seconds), over(all(1), inflow));
  return plus(own, times(rate, minus(brought, times(inflow, own))));
}
