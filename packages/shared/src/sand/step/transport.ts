/**
 * The arithmetic of one basin: how much sand leaves it by each of its four sides in a step. Heights are in
 * 1/65536 voxel, and speeds in 1/65536 voxel a tick. `docs/contributors/sand.md` gives the reason for each term.
 * Twins: `shaders/sand/transport.wgsl`, `wasm/sand/transport.ts`.
 */
import { clamp } from '../../vector';
import { hypot, mulDiv } from '../../water/step/fixed-point';
import { ONE } from '../../water/units';
import { squared, type Strength } from './coefficients';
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
} from './constants';

/** One side of a basin, as its sand sees it. At a wall all of it is 0. */
export interface Side {
  /** How far the bed beyond lies under this one. */
  drop: number;
  /** The speed with which water leaves by this side, averaged over the basin's depth. */
  outflow: number;
  /** The water beyond, and the room that is left there for sand. */
  water: number;
  room: number;
  /** The speed of the water beyond, if that is under the open sky. */
  current: number;
}

export function sandLeaving(
  sand: number,
  depth: number,
  sides: readonly Side[],
  [dry, wet, critical]: Strength,
  carrying: number,
): number[] {
  const isWet = depth > SOAKING_DEPTH || sides.some(({ drop, water }) => drop > 0 && water > SOAKING_DEPTH);
  const slumping = slumped(sides, isWet ? wet : dry);
  const carried = bedLoad(sides, depth, critical, carrying);
  const amounts = sides.map((side, i) => {
    const undercut = depth > SOAKING_DEPTH ? 0 : bankLoss(side, critical, carrying);
    return Math.min(Math.max(slumping[i], carried[i], undercut), side.room >> ROOM_SHIFT);
  });
  // A basin that would give more than it has gives all, and its sides share that.
  const total = amounts.reduce((sum, amount) => sum + amount);
  return total <= sand ? amounts : amounts.map((amount) => mulDiv(amount, sand, total));
}

/**
 * The slope along one axis: the mean of the steeper way down and the central difference. The first alone would blunt
 * every peak, and the second would leave ridges along the diagonals.
 */
function slopeAlong(ahead: number, behind: number): number {
  const steeper = Math.max(0, ahead, behind);
  return (steeper + Math.min(Math.abs(ahead - behind) >> 1, steeper)) >> 1;
}

/** Sand slides once the whole gradient passes its steepest slope. Axis by axis, its heaps would be pyramids. */
function slumped(sides: readonly Side[], steepest: number): number[] {
  const drops = sides.map(({ drop }) => drop);
  const slope = Math.max(hypot(slopeAlong(drops[0], drops[2]), slopeAlong(drops[1], drops[3])), ...drops);
  if (slope <= steepest) return [0, 0, 0, 0];
  return drops.map((drop) => mulDiv(Math.max(0, drop), ((slope - steepest) >> 2) + LEAST_SLUMP, slope));
}

/** The thickness of the layer of sand that a current sets moving. It moves as fast as the water. */
export function loadOf(speed: number, depth: number, critical: number, carrying: number): number {
  const stress = clamp(squared(speed) - critical, 0, MAX_STRESS);
  const usual = Math.min((stress * LOAD_PER_STRESS) >> 8, depth >> 1, MAX_LOAD);
  return Math.min((usual * carrying) >> 8, MAX_LOAD);
}

/** The sand that such a layer moves in a step. */
function fluxOf(speed: number, depth: number, critical: number, carrying: number): number {
  return Math.min(
    ((loadOf(speed, depth, critical, carrying) * speed) / (ONE / SAND_TICKS)) | 0,
    MAX_BED_LOAD,
  );
}

/** A bank gives to the current at its foot. Without this, channels could not move sideways, and would set into ditches. */
function bankLoss({ drop, water, current }: Side, critical: number, carrying: number): number {
  return (fluxOf(current, water, critical, carrying) * clamp(drop, 0, ONE)) >> 17;
}

/** The moving layer follows the current, and drifts down any slope. */
function bedLoad(sides: readonly Side[], depth: number, critical: number, carrying: number): number[] {
  const [east, south, west, north] = sides.map(({ outflow }) => outflow);
  const speed = hypot(Math.max(east, west), Math.max(south, north));
  const flux = fluxOf(speed, depth, critical, carrying);
  if (flux === 0) return [0, 0, 0, 0];
  return sides.map(({ drop, outflow }) => {
    const drift = clamp(drop, 0, ONE) - 2 * Math.max(0, -drop - EASY_CLIMB);
    return (flux * Math.max(0, mulDiv(outflow, 4096, speed) + (drift >> 4))) >> 12;
  });
}
