/**
 * The arithmetic of a basin and of a link. Every result fits 32 bits, and division truncates toward zero. Two
 * products are longer, which a double holds exactly and a GPU takes in parts.
 * Only made-up flows can drive a head past 32 bits, and then `| 0` makes it wrap as on a GPU.
 * Twin: `shaders/lib/link.wgsl`. `docs/contributors/water.md` gives the reason for each term.
 */
import { ONE } from '../units';

/** A roofed basin takes a little more than it has room for, and its head rises this many times as fast. */
export const PRESSURE = 16;
/** Ticks for which a basin counts as tight after it was last near its ceiling. */
export const TIGHT_TICKS = 255;
/** Two thirds of ONE. The links of a basin share it, which keeps the scheme stable at any depth. */
export const STABLE_CONDUCTANCE = 43690;
/** Water thinner than this clings to the ground. */
export const FILM = 512;
/** Depth past this does not speed a link up. */
export const DEEP = 16 * ONE;
/** Caps are worked out from no more water than this, so that they cannot overflow. */
export const CAP_HEIGHT = 256 * ONE;

/** The level that a basin's water would reach in an open pipe. */
export function headOf(floor: number, ceiling: number, water: number): number {
  return floor + water + (PRESSURE - 1) * Math.max(0, (water - (ceiling - floor)) | 0);
}

export function heightOver(head: number, sill: number): number {
  return Math.max(0, (head - sill) | 0);
}

/** Links of a basin near its ceiling must be slow. The timer keeps that switch from rattling. */
export function nextTight(tight: number, head: number, ceiling: number): number {
  if (head > ceiling - (tight > 0 ? ONE : ONE / 4)) return TIGHT_TICKS;
  return Math.max(0, tight - 1);
}

/** c: how strongly a difference in height drives a link. */
export function conductance(depth: number, degree: number, tight: boolean, fluidity: number): number {
  const limit = (STABLE_CONDUCTANCE / (tight ? degree * PRESSURE : degree)) | 0;
  return Math.min((Math.min(depth, DEEP) * fluidity) >> 16, limit);
}

/** What a difference in height adds to a link's flow in a tick. */
export function pushOf(c: number, hTo: number): number {
  return ((c * hTo) / 256) | 0;
}

/** The flow that inertia keeps, plus the push, less the friction that brings water to rest. */
export function accelerate(
  flow: number,
  c: number,
  push: number,
  inertia: number,
  threshold: number,
): number {
  const pushed = (((flow * inertia) / 256) | 0) + push;
  const friction = ((c * threshold) >> 8) + 1;
  return pushed - Math.min(Math.max(pushed, 0 - friction), friction);
}

/** The part of V_to that answers h_to at once. It damps checkerboard noise. */
export function directFlow(push: number, hTo: number, threshold: number): number {
  return Math.abs(hTo) > threshold ? (push / 4) | 0 : 0;
}

/**
 * The most water that may leave a basin through one link in a tick, given its height over the sill: a share
 * of what it holds, and over a drop no more than critical flow.
 */
export function outflowCap(
  height: number,
  water: number,
  degree: number,
  gap: number,
  drops: boolean,
): number {
  const over = Math.min(height, CAP_HEIGHT);
  const available = Math.min(over, water);
  if (available < FILM) return 0;
  const share = (available / degree) | 0;
  return drops ? Math.min(share, criticalFlow(over, Math.min(over, gap))) : share;
}

/** √height × depth / 4096. Shallow water has bits to spare, and needs them: a coarse cap makes a stream ripple. */
function criticalFlow(height: number, depth: number): number {
  if (height < ONE) return Math.imul(Math.sqrt(height << 8) | 0, depth) >> 16;
  return Math.imul(Math.sqrt(height) | 0, depth >> 8) >> 4;
}
