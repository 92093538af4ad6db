/**
 * Pass 2, for the links between two sky basins. The column that owns a link computes it, and both ends then take
 * the result. Twins: `shaders/water/sky-links.wgsl`, `wasm/sky-links.ts`.
 */
import { DIRECTIONS, NONE, ownsSide, TILE_COLUMNS } from '../../world/grid';
import { endOf } from './basin';
import { transfer } from './link';
import { markDirty, type StepState } from './state';

/** Computes the flow and V_to of the sky links that a tile owns. */
export function transferSkyLinks(step: StepState, tile: number): void {
  const { slots, settings, state, crossed } = step;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    for (let axis = 0; axis < 2; axis++) {
      const neighbour = slots.grid.beside(column, axis);
      if (neighbour === NONE) continue;
      const link = slots.skyLink(column, axis);
      const a = endOf(step, column, column);
      const b = endOf(step, neighbour, neighbour);
      const { flow, volume } = transfer(state[link], a, b, settings);
      if (flow !== state[link]) markDirty(step, tile);
      state[link] = flow;
      crossed[link] = volume;
    }
  }
}

/** Gives each sky basin of a tile the water that crossed its sky links. Every link must have its V_to by now. */
export function moveSkyWater(step: StepState, tile: number): void {
  const { slots, state, crossed } = step;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    let gain = 0;
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const link = slots.skyLinkToward(column, direction);
      if (link !== NONE) gain += ownsSide(direction) ? -crossed[link] : crossed[link];
    }
    state[column] += gain;
    if (gain !== 0) markDirty(step, tile);
  }
}
