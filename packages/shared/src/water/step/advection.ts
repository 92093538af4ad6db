/**
 * Carries momentum with the water: what enters a link's stretch mixes its velocity into the link's.
 * Twins: `shaders/water/advection.wgsl`, `wasm/advection.ts`.
 */
import { MIN_MIXED_DEPTH } from './constants';
import type { SideInflow, Stencil } from './stencil';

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

  // Water that slows down keeps its momentum, as in a jump. Water that speeds up keeps its energy, as over a weir.
  const fromUpstream = speedsUp(approach, speed) ? volumeAt(speed + approach, depth) : upstream.volume;
  const fromRight = isOpening ? 0 : volumeBeside(right, speedsUp(ofRight, speed), depth);
  const fromLeft = isOpening ? 0 : volumeBeside(left, speedsUp(ofLeft, speed), depth);

  const total = Math.max(MIN_MIXED_DEPTH, depth, fromUpstream + downstream.volume + fromRight + fromLeft);
  const perVolume = ((1 << 28) / total) | 0;
  const change =
    pull(fromUpstream * perVolume, approach - speed) +
    pull(downstream.volume * perVolume, sign * downstream.velocity - speed) +
    pull(fromRight * perVolume, ofRight - speed) +
    pull(fromLeft * perVolume, ofLeft - speed);
  return (sign * ((change + 32) >> 6)) | 0;
}

function speedsUp(from: number, to: number): boolean {
  return from >= 0 && from < to;
}

/** What the mean of two velocities carries at a depth. With this inflow, the mixing obeys Bernoulli's equation. */
function volumeAt(sum: number, depth: number): number {
  return (depth * (sum >> 13)) >>> 12;
}

/** Water that speeds up from the side counts halfway between the two ways. That keeps a spreading flood round. */
function volumeBeside({ volume, inward }: SideInflow, isSpeedingUp: boolean, depth: number): number {
  return isSpeedingUp ? (volume + Math.min(volume, volumeAt(Math.max(0, inward), depth))) >> 1 : volume;
}

/** A share in 1/2²⁸ of a difference in velocity. The result is 64 times finer than a velocity. */
function pull(share: number, difference: number): number {
  return (share >> 14) * ((difference + 128) >> 8);
}
