/** Pass 1: the timer and the wet links of each basin. Twins: `shaders/water/prepare.wgsl`, `wasm/prepare.ts`. */
import { DIRECTIONS, NONE, TILE_COLUMNS, tileOf } from '../../world/grid';
import { ceilingOf, END, floorOf, timerOf } from '../slots';
import { headAt, nextTight } from './basin';
import { markDirty, type StepState } from './state';

export function prepare(step: StepState, tile: number): void {
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    updateTimers(step, column);
    countWetLinks(step, column);
  }
}

function updateTimers(step: StepState, column: number): void {
  const { slots, state, tightBefore } = step;
  for (let basin = slots.next[column]; basin !== END; basin = slots.next[basin]) {
    const timer = timerOf(basin);
    tightBefore[basin] = state[timer];
    state[timer] = nextTight(state[timer], headAt(step, basin), ceilingOf(slots.shape[basin]));
    if (state[timer] !== tightBefore[basin]) markDirty(step, tileOf(column));
  }
}

function countWetLinks(step: StepState, column: number): void {
  const { slots, wetLinks } = step;
  const { grid, next } = slots;
  wetLinks[column] = 0;
  for (let basin = next[column]; basin !== END; basin = next[basin]) wetLinks[basin] = 0;

  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const neighbour = grid.beside(column, direction);
    if (neighbour === NONE) continue;
    if (isWet(step, column, neighbour)) wetLinks[column]++;
    for (let link = next[slots.skyLinkToward(column, direction)]; link !== END; link = next[link]) {
      const own = slots.nearBasin(link, direction);
      if (isWet(step, own, slots.farBasin(link, direction))) wetLinks[own]++;
    }
  }
}

/** Whether a basin's head is over the sill of its link to another. */
function isWet(step: StepState, own: number, other: number): boolean {
  const { shape } = step.slots;
  return headAt(step, own) > Math.max(floorOf(shape[own]), floorOf(shape[other]));
}
