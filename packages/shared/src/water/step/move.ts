/**
 * The end of pass 2: each basin takes the V_to of its links, and notes what pass 1 needs of it.
 * Twins: `shaders/water/move.wgsl`, `wasm/move.ts`.
 */
import { ownsSide, TILE_COLUMNS, tileOf } from '../../world/grid';
import { ceilingOf, END, floorOf, timerOf } from '../slots';
import { headOf, nextTight } from './basin';
import { markDirty, type StepState } from './state';

/** Every link must have its V_to by now. */
export function move(step: StepState, tile: number): void {
  const { next } = step.slots;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    let basin = column;
    do moveInto(step, column, basin);
    while ((basin = next[basin]) !== END);
  }
}

function moveInto(step: StepState, column: number, basin: number): void {
  const { slots, state, crossed } = step;
  const span = slots.shape[basin];
  const headBefore = headOf(span, state[basin]);
  let gain = 0;
  let wetLinks = 0;
  slots.forEachLink(column, basin, (link, direction, other) => {
    gain += ownsSide(direction) ? -crossed[link] : crossed[link];
    if (headBefore > Math.max(floorOf(span), floorOf(slots.shape[other]))) wetLinks++;
  });
  step.waterBefore[basin] = state[basin];
  state[basin] += gain;
  step.wetLinks[basin] = wetLinks;
  if (gain !== 0) markDirty(step, tileOf(column));
  if (basin === column) return;

  const timer = timerOf(basin);
  step.tightBefore[basin] = state[timer];
  state[timer] = nextTight(state[timer], headOf(span, state[basin]), ceilingOf(span));
  if (state[timer] !== step.tightBefore[basin]) markDirty(step, tileOf(column));
}
