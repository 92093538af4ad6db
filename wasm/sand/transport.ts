// The arithmetic of four basins. Twin: packages/shared/src/sand/step/transport.ts, which explains each term.
import {
  BINDING_SHIFT,
  EASY_CLIMB,
  LEAST_SLUMP,
  LOAD_PER_STRESS,
  MAX_BED_LOAD,
  MAX_DROP,
  MAX_LOAD,
  MAX_STRESS,
  ROOM_SHIFT,
  SAND_TICKS,
  SOAKING_DEPTH,
} from '../../packages/shared/src/sand/step/constants';
import { ONE } from '../../packages/shared/src/water/units';
import { hypot, mulDiv } from '../fixed-point';
import { add, choose, clamp, LANES, max4, min4, mul, negated, splat, sub, WORD } from '../lib/lanes';
import { getFour, lookUpFour, set, setFour } from '../lib/memory';
import { readWord } from '../lib/parameters';
import { amountsOf, beyond, CEILING, CURRENT, FLOOR, LEVEL, ROOM, SAND, velocitiesOf, WATER } from './batch';

/** These have a word for each binding: its steepest dry drop, its steepest wet one, and the square of its critical speed. */
const DRY = memory.data(LANES * WORD, 16);
const WET = memory.data(LANES * WORD, 16);
const CRITICAL = memory.data(LANES * WORD, 16);
let carrying: v128;

/** These have a vector for each side of the basins at hand. */
const DROPS = memory.data(4 * LANES * WORD, 16);
const OUTFLOWS = memory.data(4 * LANES * WORD, 16);

export function readSandCoefficients(): void {
  carrying = splat(readWord());
  const bindings = readWord();
  for (let binding = 0; binding < bindings; binding++) {
    set(DRY, binding, readWord());
    set(WET, binding, readWord());
    set(CRITICAL, binding, readWord());
  }
}

/**
 * Writes the sand that leaves by each side of four basins, and returns whether there is any. Without `hasWater` there is
 * none in them or beyond them, and neither their velocities nor the currents are read.
 */
export function sandLeaving(cell: i32, isOpen: bool, hasWater: bool): bool {
  const word = getFour(SAND, cell);
  setFour(SAND, cell, splat(0));
  setFour(amountsOf(0), cell, splat(0));
  setFour(amountsOf(1), cell, splat(0));
  setFour(amountsOf(2), cell, splat(0));
  setFour(amountsOf(3), cell, splat(0));
  if (!v128.any_true(word)) return false;
  const bindings = i32x4.shr_s(word, BINDING_SHIFT);
  let depth = getFour(WATER, cell);
  if (!isOpen) depth = min4(depth, sub(getFour(CEILING, cell), getFour(FLOOR, cell)));
  const isSoaked = i32x4.gt_s(depth, splat(SOAKING_DEPTH));

  let mayMove = slump(cell, isOpen, bindings, isSoaked);
  if (hasWater) {
    const critical = lookUpFour(CRITICAL, bindings);
    if (v128.any_true(depth) && carryBedLoad(cell, isOpen, depth, critical)) mayMove = true;
    if (!i32x4.all_true(isSoaked) && undercut(cell, isOpen, isSoaked, critical)) mayMove = true;
  }
  if (!mayMove) return false;

  const had = v128.and(word, splat((1 << BINDING_SHIFT) - 1));
  const given = limitAmounts(cell, isOpen, had);
  const isLoosened = v128.and(v128.or(isSoaked, i32x4.eq(given, had)), i32x4.gt_s(given, splat(0)));
  setFour(SAND, cell, sub(v128.and(sub(had, word), isLoosened), given));
  return v128.any_true(given);
}

function dropToward(direction: i32): v128 {
  return getFour(DROPS, direction * LANES);
}

function findDrop(direction: i32, cell: i32, isOpen: bool): v128 {
  const difference = sub(getFour(LEVEL, cell), beyond(LEVEL, direction, cell, isOpen));
  const drop = v128.and(
    clamp(difference, splat(-MAX_DROP), splat(MAX_DROP)),
    hasRoom(direction, cell, isOpen),
  );
  setFour(DROPS, direction * LANES, drop);
  return drop;
}

function hasRoom(direction: i32, cell: i32, isOpen: bool): v128 {
  return i32x4.gt_s(beyond(ROOM, direction, cell, isOpen), splat(0));
}

/** A side gives the most that any of the three causes asks for. */
function giveAtLeast(direction: i32, cell: i32, amount: v128): void {
  setFour(amountsOf(direction), cell, max4(getFour(amountsOf(direction), cell), amount));
}

function slopeAlong(ahead: v128, behind: v128): v128 {
  const steeper = max4(max4(ahead, behind), splat(0));
  return i32x4.shr_s(add(steeper, min4(i32x4.shr_s(i32x4.abs(sub(ahead, behind)), 1), steeper)), 1);
}

/** Also finds the drops. This and the other two causes return false where they surely move nothing. */
function slump(cell: i32, isOpen: bool, bindings: v128, isSoaked: v128): bool {
  const east = findDrop(0, cell, isOpen);
  const west = findDrop(2, cell, isOpen);
  const south = findDrop(1, cell, isOpen);
  const north = findDrop(3, cell, isOpen);
  const gradient = hypot(slopeAlong(east, west), slopeAlong(south, north));
  const slope = max4(gradient, max4(max4(east, west), max4(south, north)));
  // No sand stands steeper wet than dry.
  const wet = lookUpFour(WET, bindings);
  if (!v128.any_true(i32x4.gt_s(slope, wet))) return false;

  let isWet = isSoaked;
  for (let direction = 0; direction < 4; direction++) {
    const isWetBeyond = i32x4.gt_s(beyond(WATER, direction, cell, isOpen), splat(SOAKING_DEPTH));
    isWet = v128.or(isWet, v128.and(isWetBeyond, i32x4.gt_s(dropToward(direction), splat(0))));
  }
  const excess = sub(slope, choose(isWet, wet, lookUpFour(DRY, bindings)));
  const slumps = i32x4.gt_s(excess, splat(0));
  if (!v128.any_true(slumps)) return false;
  const sliding = add(i32x4.shr_s(excess, 2), splat(LEAST_SLUMP));
  for (let direction = 0; direction < 4; direction++)
    giveAtLeast(
      direction,
      cell,
      v128.and(mulDiv(max4(dropToward(direction), splat(0)), sliding, slope), slumps),
    );
  return true;
}

function stressOf(speeds: v128, critical: v128): v128 {
  const halves = i32x4.shr_s(speeds, 1);
  return clamp(sub(i32x4.shr_s(mul(halves, halves), 10), critical), splat(0), splat(MAX_STRESS));
}

function fluxOf(speeds: v128, depths: v128, critical: v128): v128 {
  const unbounded = i32x4.shr_s(mul(stressOf(speeds, critical), splat(LOAD_PER_STRESS)), 8);
  const usual = min4(min4(unbounded, i32x4.shr_s(depths, 1)), splat(MAX_LOAD));
  const loads = min4(i32x4.shr_s(mul(usual, carrying), 8), splat(MAX_LOAD));
  return min4(i32x4.shr_s(mul(loads, speeds), ctz(ONE / SAND_TICKS)), splat(MAX_BED_LOAD));
}

function findOutflow(direction: i32, cell: i32, isOpen: bool, depth: v128): v128 {
  const velocity = getFour(velocitiesOf(direction, isOpen), cell);
  const speed = i32x4.shr_s(max4(direction < 2 ? velocity : negated(velocity), splat(0)), 8);
  const floor = getFour(FLOOR, cell);
  const surface = isOpen
    ? add(floor, depth)
    : min4(add(floor, depth), beyond(CEILING, direction, cell, isOpen));
  const passing = sub(surface, max4(floor, beyond(FLOOR, direction, cell, isOpen)));
  const passes = v128.and(i32x4.gt_s(passing, splat(0)), hasRoom(direction, cell, isOpen));
  const outflow = v128.and(mulDiv(speed, passing, depth), passes);
  setFour(OUTFLOWS, direction * LANES, outflow);
  return outflow;
}

function carryBedLoad(cell: i32, isOpen: bool, depth: v128, critical: v128): bool {
  const alongX = max4(findOutflow(0, cell, isOpen, depth), findOutflow(2, cell, isOpen, depth));
  const alongZ = max4(findOutflow(1, cell, isOpen, depth), findOutflow(3, cell, isOpen, depth));
  const speed = hypot(alongX, alongZ);
  const flux = fluxOf(speed, depth, critical);
  if (!v128.any_true(flux)) return false;
  for (let direction = 0; direction < 4; direction++) {
    const drop = dropToward(direction);
    const climb = max4(splat(0), sub(splat(-EASY_CLIMB), drop));
    const drift = sub(clamp(drop, splat(0), splat(ONE)), i32x4.shl(climb, 1));
    const share = add(
      mulDiv(getFour(OUTFLOWS, direction * LANES), splat(4096), speed),
      i32x4.shr_s(drift, 4),
    );
    giveAtLeast(direction, cell, i32x4.shr_s(mul(flux, max4(share, splat(0))), 12));
  }
  return true;
}

/** `bankLoss`. Only a bank, which is out of the water itself, feels the current beyond. */
function undercut(cell: i32, isOpen: bool, isSoaked: v128, critical: v128): bool {
  const fastest = max4(
    max4(beyond(CURRENT, 0, cell, isOpen), beyond(CURRENT, 1, cell, isOpen)),
    max4(beyond(CURRENT, 2, cell, isOpen), beyond(CURRENT, 3, cell, isOpen)),
  );
  if (!v128.any_true(v128.andnot(stressOf(fastest, critical), isSoaked))) return false;
  for (let direction = 0; direction < 4; direction++) {
    const flux = fluxOf(
      beyond(CURRENT, direction, cell, isOpen),
      beyond(WATER, direction, cell, isOpen),
      critical,
    );
    const loss = i32x4.shr_s(mul(flux, clamp(dropToward(direction), splat(0), splat(ONE))), 17);
    giveAtLeast(direction, cell, v128.andnot(loss, isSoaked));
  }
  return true;
}

/** Keeps each amount within the room beyond, and their sum within the sand that there is. Returns that sum. */
function limitAmounts(cell: i32, isOpen: bool, had: v128): v128 {
  let total = splat(0);
  for (let direction = 0; direction < 4; direction++) {
    const room = i32x4.shr_s(beyond(ROOM, direction, cell, isOpen), ROOM_SHIFT);
    const amount = min4(getFour(amountsOf(direction), cell), room);
    setFour(amountsOf(direction), cell, amount);
    total = add(total, amount);
  }
  const isShort = i32x4.gt_s(total, had);
  if (!v128.any_true(isShort)) return total;
  let given = splat(0);
  for (let direction = 0; direction < 4; direction++) {
    const wanted = getFour(amountsOf(direction), cell);
    const amount = choose(isShort, mulDiv(wanted, had, total), wanted);
    setFour(amountsOf(direction), cell, amount);
    given = add(given, amount);
  }
  return given;
}
