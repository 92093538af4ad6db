// The texels of the sand, and the mud in the water. Twin: packages/client/src/engine/sand-surface.ts.
import {
  FULL_LOAD,
  FULL_SHARE,
  LEAST_MUD,
  SAND_FLAGS,
  SAND_MOVING,
  SNAP,
} from '../../packages/client/src/engine/constants';
import {
  BINDING_SHIFT,
  LOAD_PER_STRESS,
  MAX_LOAD,
  MAX_STRESS,
} from '../../packages/shared/src/sand/step/constants';
import { ONE, TICKS_PER_SECOND } from '../../packages/shared/src/water/units';
import { choose, clamp, LANES, min4, mul, splat, sub, WORD } from '../lib/lanes';
import { gather, getFour, set, setFour } from '../lib/memory';
import { all, greater, lesser, minus, over, plus, positivePart, times, toVoxels } from './floats';
import { BESIDE, CARRIED, drifted, gatherBeside, gatherLinks, INWARD, sideOf } from './links';
import { IS_SKIPPED } from './skipped';
import { flagsOf, partOf, setTexels, unionOf } from './texels';
import {
  areWet,
  DIRECTIONS,
  FIRM,
  floorsOf,
  MUD,
  NEXT_MUD,
  ownFour,
  SAND,
  SAND_TEXELS,
  SPANS,
  TEXELS,
  TILE,
  TILE_COLUMNS,
  WATERS,
} from './tile';

/** For each binding, the square of the speed that begins to move it. */
const CRITICAL = memory.data(4 * WORD);

export function setCritical(binding: i32, critical: i32): void {
  set(CRITICAL, binding, critical);
}

/** Returns the tile's flags for sand. The water's texels move with the sand, so this comes before `updateLevels`. */
export function easeSand(lag: f64): i32 {
  let flags = splat(0);
  let moving = splat(0);
  for (let column = 0; column < TILE_COLUMNS; column += LANES) {
    const skipped = getFour(IS_SKIPPED, column);
    const floor = toVoxels(floorsOf(getFour(FIRM, column)));
    const depth = minus(toVoxels(floorsOf(ownFour(SPANS, column))), floor);
    const drawnBefore = partOf(SAND_TEXELS, column, 0);
    const depthBefore = partOf(SAND_TEXELS, column, 1);
    if (!v128.any_true(v128.or(depth, v128.or(drawnBefore, depthBefore)))) continue;
    const kept = f32x4.eq(minus(partOf(TEXELS, column, 2), depthBefore), floor);
    raiseTexels(column, skipped, v128.and(kept, minus(depth, depthBefore)));
    const behind = v128.and(kept, times(minus(drawnBefore, depth), all(lag)));
    const drawn = plus(depth, v128.andnot(behind, f32x4.lt(f32x4.abs(behind), all(SNAP))));
    moving = v128.or(moving, v128.andnot(f32x4.ne(drawn, drawnBefore), skipped));
    flags = v128.or(flags, flagsOf(column, v128.andnot(f32x4.gt(drawn, all(0)), skipped)));
    const binding = f32x4.convert_i32x4_s(i32x4.shr_s(getFour(SAND, column), BINDING_SHIFT));
    const colour = choose(f32x4.gt(depth, all(0)), binding, partOf(SAND_TEXELS, column, 3));
    setTexels(SAND_TEXELS, column, skipped, drawn, depth, partOf(SAND_TEXELS, column, 2), colour);
  }
  return (unionOf(flags) << SAND_FLAGS) | (v128.any_true(moving) ? SAND_MOVING : 0);
}

function raiseTexels(column: i32, skipped: v128, rise: v128): void {
  if (!v128.any_true(rise)) return;
  const eased = plus(partOf(TEXELS, column, 0), rise);
  const last = plus(partOf(TEXELS, column, 1), rise);
  const ground = plus(partOf(TEXELS, column, 2), rise);
  setTexels(TEXELS, column, skipped, eased, last, ground, partOf(TEXELS, column, 3));
}

/** Fills NEXT_MUD. The tile's own mud is taken from its texels, so only the halo of MUD must be given. */
export function updateMud(seconds: f64, fade: f64, carrying: i32): void {
  for (let column = 0; column < TILE_COLUMNS; column += LANES)
    setFour(MUD, TILE + column, partOf(SAND_TEXELS, column, 2));
  for (let column = 0; column < TILE_COLUMNS; column += LANES) {
    if (!v128.any_true(areWet(column))) continue;
    gatherLinks(column);
    gatherBeside(MUD, column);
    const depth = toVoxels(ownFour(WATERS, column));
    const perDepth = over(all(1), depth);
    let inflow = all(0);
    let brought = all(0);
    let squares = all(0);
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const velocity = times(times(sideOf(INWARD, direction), sideOf(CARRIED, direction)), perDepth);
      const entering = positivePart(velocity);
      const leaving = minus(entering, velocity);
      inflow = plus(inflow, entering);
      brought = plus(brought, times(entering, sideOf(BESIDE, direction)));
      squares = plus(squares, times(leaving, leaving));
    }
    const faded = times(drifted(ownFour(MUD, column), inflow, brought, seconds), all(fade));
    const load = toVoxels(loadOf(column, f32x4.sqrt(squares), carrying));
    const raised = lesser(all(1), over(load, plus(all(FULL_LOAD), times(all(FULL_SHARE), depth))));
    setFour(NEXT_MUD, column, greater(v128.and(faded, f32x4.gt(faded, all(LEAST_MUD))), raised));
  }
}

/** The thickness of the moving layer. Twin: `loadOf` in packages/shared/src/sand/step/transport.ts. */
function loadOf(column: i32, speed: v128, carrying: i32): v128 {
  const sand = getFour(SAND, column);
  if (!v128.any_true(sand)) return splat(0);
  const perTick = f32x4.nearest(times(speed, all(<f64>ONE / <f64>TICKS_PER_SECOND)));
  const half = i32x4.shr_s(i32x4.trunc_sat_f32x4_s(perTick), 1);
  const critical = gather(CRITICAL, i32x4.shr_s(sand, BINDING_SHIFT));
  const stress = clamp(sub(i32x4.shr_s(mul(half, half), 10), critical), splat(0), splat(MAX_STRESS));
  const unbounded = i32x4.shr_s(mul(stress, splat(LOAD_PER_STRESS)), 8);
  const usual = min4(min4(unbounded, i32x4.shr_s(ownFour(WATERS, column), 1)), splat(MAX_LOAD));
  const load = min4(i32x4.shr_s(mul(usual, splat(carrying)), 8), splat(MAX_LOAD));
  return min4(load, v128.and(sand, splat((1 << BINDING_SHIFT) - 1)));
}
