/**
 * Pass 2, for the links with a roofed basin at either end. They follow the sky link in the chain of their side.
 * Twins: `shaders/water/roofed-links.wgsl`, `wasm/roofed-links.ts`.
 */
import { DIRECTIONS, NONE, ownsSide, TILE_COLUMNS } from '../../world/grid';
import { END } from '../slots';
import { endOf } from './basin';
import { transfer } from './link';
import { markDirty, type StepState } from './state';

/** Computes the flow and V_to of the roofed links that a tile owns. */
export function transferRoofedLinks(step: StepState, tile: number): void {
  const { slots, settings, state, crossed } = step;
  const { grid, next } = slots;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    for (let axis = 0; axis < 2; axis++) {
      for (let link = next[slots.skyLink(column, axis)]; link !== END; link = next[link]) {
        const a = endOf(step, column, slots.nearBasin(link, axis));
        const b = endOf(step, grid.beside(column, axis), slots.farBasin(link, axis));
        const { flow, volume } = transfer(state[link], a, b, settings);
        if (flow !== state[link]) markDirty(step, tile);
        state[link] = flow;
        crossed[link] = volume;
      }
    }
  }
}

/** Gives each basin of a tile the water that crossed its roofed links. Every link must have its V_to by now. */
export function moveRoofedWater(step: StepState, tile: number): void {
  const { slots, state, crossed } = step;
  const { next } = slots;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const skyLink = slots.skyLinkToward(column, direction);
      if (skyLink === NONE) continue;
      for (let link = next[skyLink]; link !== END; link = next[link]) {
        state[slots.nearBasin(link, direction)] += ownsSide(direction) ? -crossed[link] : crossed[link];
        if (crossed[link] !== 0) markDirty(step, tile);
      }
    }
  }
}
