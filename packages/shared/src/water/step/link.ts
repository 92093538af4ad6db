/**
 * The arithmetic of one link. Every result fits 32 bits, and division truncates toward zero. Two products are
 * longer, which a double holds exactly and the twins take in parts.
 * `docs/contributors/water.md` gives the reason for each term.
 * Twins: `shaders/water/link.wgsl`, `wasm/link.ts`.
 */
import { clamp } from '../../vector';
import type { FlowSettings } from '../settings';
import { ONE } from '../units';
import type { End } from './basin';
import { CAP_HEIGHT, DEEP, FILM, PRESSURE, STABLE_CONDUCTANCE } from './constants';
import { roundHeight } from './height-byte';

export interface Transfer {
  /** The link's new flow, in 1/2²⁴ voxel a tick. */
  flow: number;
  /** The water that crosses from a to b, in 1/65536 voxel. */
  volume: number;
}

/** Computes one tick of the link between two basins. Swapping the ends gives exactly the opposite numbers. */
export function transfer(flowBefore: number, a: End, b: End, settings: FlowSettings): Transfer {
  const { fluidity, inertia, threshold } = settings;
  const sill = Math.max(a.floor, b.floor);
  const gap = Math.min(a.ceiling, b.ceiling) - sill;
  const ha = heightOver(a.head, sill);
  const hb = heightOver(b.head, sill);
  const hTo = roundHeight((ha - hb + b.rest - a.rest) | 0);

  const isTight = a.isTight || b.isTight;
  const limit = (STABLE_CONDUCTANCE / (Math.max(a.degree, b.degree) * (isTight ? PRESSURE : 1))) | 0;
  const c = conductance(Math.min(Math.max(ha, hb), gap), limit, fluidity);
  const push = pushOf(c, hTo);

  const becomesTight = isTight && !a.wasTight && !b.wasTight;
  const carried = becomesTight ? (flowBefore / 4) | 0 : flowBefore;
  const flow = applyFriction(applyInertia(carried, inertia) + push, c, threshold);
  const vTo = flow + directFlow(push, hTo, threshold);

  const maxFlow = outflowCap(a, ha, gap, b.floor < sill) << 8;
  const minFlow = 0 - (outflowCap(b, hb, gap, a.floor < sill) << 8);
  return { flow: clamp(flow, minFlow, maxFlow), volume: (clamp(vTo, minFlow, maxFlow) / 256) | 0 };
}

function heightOver(head: number, sill: number): number {
  return Math.max(0, (head - sill) | 0);
}

/** c: how strongly a difference in height drives a link. */
function conductance(depth: number, limit: number, fluidity: number): number {
  return Math.min((Math.min(depth, DEEP) * fluidity) >> 16, limit);
}

/** What a difference in height adds to a link's flow in a tick. */
export function pushOf(c: number, hTo: number): number {
  return ((c * hTo) / 256) | 0;
}

/** The part of a flow that lasts into the next tick. */
function applyInertia(flow: number, inertia: number): number {
  return ((flow * inertia) / 256) | 0;
}

/** Brings a flow closer to 0 by a fixed amount, so that water comes exactly to rest. */
function applyFriction(flow: number, c: number, threshold: number): number {
  const friction = ((c * threshold) >> 8) + 1;
  return flow - clamp(flow, 0 - friction, friction);
}

/** The part of V_to that answers h_to at once. It damps checkerboard noise. */
function directFlow(push: number, hTo: number, threshold: number): number {
  return Math.abs(hTo) > threshold ? (push / 4) | 0 : 0;
}

/** The most water that may leave a basin through one link in a tick: its share, and over a drop critical flow. */
function outflowCap(end: End, height: number, gap: number, isOverDrop: boolean): number {
  const share = (available(height, end.water) / end.degree) | 0;
  if (!isOverDrop) return share;
  const over = Math.min(height, CAP_HEIGHT);
  return Math.min(share, criticalFlow(over, Math.min(over, gap)));
}

/** The water that may leave a basin, before it is shared among its links. */
function available(height: number, water: number): number {
  const amount = Math.min(height, CAP_HEIGHT, water);
  return amount < FILM ? 0 : amount;
}

/** √height × depth / 4096. Shallow water has bits to spare, and needs them: a coarse cap makes a stream ripple. */
function criticalFlow(height: number, depth: number): number {
  if (height < ONE) return Math.imul(Math.sqrt(height << 8) | 0, depth) >> 16;
  return Math.imul(Math.sqrt(height) | 0, depth >> 8) >> 4;
}
