/**
 * Pass 2: V_to, the water that each link's velocity carries. The basin that the water leaves works it out, so it
 * never gives more than it has. Twins: `shaders/water/transfer.wgsl`, `wasm/transfer.ts`.
 */
import { ownsSide, TILE_COLUMNS } from '../../world/grid';
import { ceilingOf, END, floorOf } from '../slots';
import { bounded, headOf } from './basin';
import type { Coefficients } from './coefficients';
import { longProduct, mulDiv } from './fixed-point';
import type { StepState } from './state';

/** The depth of the water that a link carries out of a basin, toward one with another span. */
export function carriedDepth(
  span: number,
  water: number,
  otherSpan: number,
  { film, deep }: Coefficients,
): number {
  const top = Math.min(headOf(span, water), ceilingOf(span), ceilingOf(otherSpan));
  const depth = top - Math.max(floorOf(span), floorOf(otherSpan));
  return depth < film ? 0 : Math.min(depth, deep);
}

/** Where V_to is rounded in this tick, in 1/4096. Its steps are the golden ratio, so any run of ticks averages ½. */
export function ditherAt(tick: number): number {
  return (Math.imul(tick, 40503) & 0xffff) >> 4;
}

/** Speed × depth. A sheet of rain moves less than a unit in a tick, so the rounding is dithered. */
function volumeOf(speed: number, depth: number, dither: number): number {
  return (longProduct(speed, depth) + dither) >>> 12;
}

export function transfer(step: StepState, tile: number): void {
  const { next } = step.slots;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    let basin = column;
    do transferFrom(step, column, basin);
    while ((basin = next[basin]) !== END);
  }
}

/** Writes V_to for the links that flow out of a basin, and 0 for those that it owns and that are still. */
function transferFrom(step: StepState, column: number, basin: number): void {
  const { slots, state, crossed, coefficients } = step;
  const dither = ditherAt(step.tick);
  let total = 0;
  slots.forEachLink(column, basin, (link, direction, other) => {
    const speed = ownsSide(direction) ? state[link] : -state[link];
    if (speed === 0 && ownsSide(direction)) crossed[link] = 0;
    if (speed <= 0) return;
    const depth = carriedDepth(slots.shape[basin], state[basin], slots.shape[other], coefficients);
    const volume = volumeOf(speed, depth, dither);
    crossed[link] = ownsSide(direction) ? volume : -volume;
    total += volume;
  });

  // A basin that would give more than it has gives all, and its links share that.
  const water = bounded(state[basin]);
  if (total <= water) return;
  const share = mulDiv(water, 4096, total);
  slots.forEachLink(column, basin, (link, direction) => {
    if (ownsSide(direction) ? state[link] > 0 : state[link] < 0)
      crossed[link] = (crossed[link] * share) / 4096;
  });
}
