/**
 * Pass 1: h_to across each link, and from it the link's next velocity.
 * Twins: `shaders/water/accelerate.wgsl`, `wasm/accelerate.ts`.
 */
import { NONE, TILE_COLUMNS } from '../../world/grid';
import { END, type Slots } from '../slots';
import { endOf } from './basin';
import { isWet, nextVelocity } from './link';
import { markDirty, type StepState } from './state';
import { stencilOf } from './stencil';

function forEachOwnedLink(
  slots: Slots,
  tile: number,
  visit: (link: number, column: number, axis: number) => void,
): void {
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    for (let axis = 0; axis < 2; axis++) {
      if (slots.grid.beside(column, axis) === NONE) continue;
      for (let link = slots.skyLink(column, axis); link !== END; link = slots.next[link])
        visit(link, column, axis);
    }
  }
}

/** Writes the next velocities of a tile's links to `after`. The water of every tile must have moved by now. */
export function accelerate(step: StepState, tile: number): void {
  const { slots, state, after, coefficients } = step;
  forEachOwnedLink(slots, tile, (link, column, axis) => {
    const neighbour = slots.grid.beside(column, axis);
    const basin = slots.isSkyLink(link) ? column : slots.nearBasin(link, axis);
    const a = endOf(step, column, basin);
    const b = endOf(step, neighbour, slots.isSkyLink(link) ? neighbour : slots.farBasin(link, axis));
    after[link] = isWet(a, b, coefficients)
      ? nextVelocity(
          state[link],
          a,
          b,
          stencilOf(step, column, axis, basin, link),
          step.coriolis[column],
          coefficients,
        )
      : 0;
  });
}

/** Makes those the velocities. A link that moves keeps its tile awake, since its V_to is dithered from tick to tick. */
export function commitVelocities(step: StepState, tile: number): void {
  const { slots, state, after } = step;
  forEachOwnedLink(slots, tile, (link) => {
    if ((state[link] | after[link]) !== 0) markDirty(step, tile);
    state[link] = after[link];
  });
}
