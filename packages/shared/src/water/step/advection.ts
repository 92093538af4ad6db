/**
 * Carries momentum with the water: what enters a link's stretch mixes its velocity into the link's.
 * Twins: `shaders/water/advection.wgsl`, `wasm/advection.ts`.
 */
import { clamp } from '../../vector';
import { MIN_MIXED_DEPTH } from './constants';
import type { Stencil } from './stencil';

/**
 * The change in a link's velocity. `depth` is the mean of its two basins'. The sides of an opening are solid, so
 * nothing enters by them.
 */
export function advection(velocity: number, stencil: Stencil, depth: number, isOpening: boolean): number {
  // From here on, a velocity is counted the way that the link flows.
  const sign = velocity < 0 ? -1 : 1;
  const speed = Math.abs(velocity);
  const { right, left } = stencil;
  const upstream = sign > 0 ? stencil.back : stencil.ahead;
  const downstream = sign > 0 ? stencil.ahead : stencil.back;

  // A still link is a wall, and water keeps its speed as it turns along one. Else a slanting bank would be a brake.
  const turned = Math.min(speed, Math.max(0, right.inward, left.inward));
  const approach = sign * upstream.velocity || turned;
  const ofRight = sign * right.velocity || turned;
  const ofLeft = sign * left.velocity || turned;

  const speedsUp = approach >= 0 && approach < speed;
  const fromUpstream = speedsUp ? nearBernoulli(upstream.volume, speed + approach, depth) : upstream.volume;
  const fromRight = isOpening ? 0 : right.volume;
  const fromLeft = isOpening ? 0 : left.volume;

  const total = Math.max(MIN_MIXED_DEPTH, depth, fromUpstream + downstream.volume + fromRight + fromLeft);
  const perVolume = ((1 << 28) / total) | 0;
  const change =
    pull(fromUpstream * perVolume, approach - speed) +
    pull(downstream.volume * perVolume, sign * downstream.velocity - speed) +
    pull(fromRight * perVolume, ofRight - speed) +
    pull(fromLeft * perVolume, ofLeft - speed);
  return (sign * ((change + 32) >> 6)) | 0;
}

/**
 * The true inflow conserves momentum, which is right for water that slows down, as in a jump. Water that speeds up
 * keeps its energy, and does so if its inflow is taken as the mean of two velocities × the depth. This brings the true
 * inflow to between that and an eighth more: with less a weir makes energy, and with more a front lags.
 */
function nearBernoulli(volume: number, velocitySum: number, depth: number): number {
  const lossless = (depth * (velocitySum >> 13)) >>> 12;
  return clamp(volume, lossless, lossless + (lossless >> 3));
}

/** A share in 1/2²⁸ of a difference in velocity. The result is 64 times finer than a velocity. */
function pull(share: number, difference: number): number {
  return (share >> 14) * ((difference + 128) >> 8);
}
