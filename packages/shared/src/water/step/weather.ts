/** Rain and then evaporation, on each sky basin. Twins: `shaders/water/weather.wgsl`, `wasm/weather.ts`. */
import { TILE_COLUMNS } from '../../world/grid';
import { type Exchange, roomIn, supplied } from '../sources';
import { ONE } from '../units';
import type { StepState } from './state';

/** Returns the water that the weather added to a tile and took from it. */
export function applyWeather({ slots, settings, state }: StepState, tile: number): Exchange {
  const top = slots.grid.size[1] * ONE;
  let added = 0;
  let taken = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    const afterRain = supplied(state[column], settings.rain, roomIn(slots.shape[column], top));
    const afterEvaporation = Math.max(0, afterRain - settings.evaporation);
    added += afterRain - state[column];
    taken += afterRain - afterEvaporation;
    state[column] = afterEvaporation;
  }
  return { added, taken };
}
