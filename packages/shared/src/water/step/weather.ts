/**
 * Rain, then evaporation, then what the ground soaks up, on each sky basin.
 * Twins: `shaders/water/weather.wgsl`, `wasm/weather.ts`.
 */
import { GROUND_KINDS, SOAKING } from '../../voxels/ground-kinds';
import { TILE_COLUMNS, tileOf } from '../../world/grid';
import { UNSCALED } from '../../world/scale';
import { amountAt, type Rate, rateOf } from '../rates';
import type { FlowSettings } from '../settings';
import { kindOf } from '../slots';
import { type Exchange, roomIn, supplied } from '../sources';
import { ONE } from '../units';
import { markDirty, type StepState } from './state';

export interface WeatherRates {
  rain: Rate;
  evaporation: Rate;
  /** What each kind of ground soaks up. */
  soak: Rate[];
}

/** What those rates give in one tick. */
export interface Weather {
  rain: number;
  evaporation: number;
  /** For each kind of ground. It is −1 where water is lost in no tick at all. */
  soak: number[];
  /** Whether the rain has a fraction. It then keeps every tile that has room awake, for the ticks in which it falls. */
  isDrizzling: boolean;
}

/** The rates of the weather, or null if it has none. */
export function weatherRatesOf({ rain, evaporation, soak, scale }: FlowSettings): WeatherRates | null {
  if (rain + evaporation === 0 && soak === 0) return null;
  const { millimetresPerHour } = scale ?? UNSCALED;
  return {
    rain: rateOf(rain),
    evaporation: rateOf(evaporation),
    soak: GROUND_KINDS.map((kind) =>
      rateOf(kind === 'paving' ? 0 : Math.min((soak ?? SOAKING[kind]) / millimetresPerHour, ONE)),
    ),
  };
}

export function weatherAt({ rain, evaporation, soak }: WeatherRates, clock: number): Weather {
  return {
    rain: amountAt(...rain, clock),
    evaporation: amountAt(...evaporation, clock),
    soak: soak.map((rate) => ([...rate, ...evaporation].some(Boolean) ? amountAt(...rate, clock) : -1)),
    isDrizzling: rain[1] !== 0,
  };
}

/** Returns the water that the weather added to a tile and took from it, and the part of that which soaked in. */
export function applyWeather(step: StepState, tile: number, weather: Weather): Required<Exchange> {
  const { slots, state } = step;
  const top = slots.grid.size[1] * ONE;
  const exchange = { added: 0, taken: 0, soaked: 0 };
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    const soak = weather.soak[kindOf(slots.shape[column])];
    const room = roomIn(slots.shape[column], top);
    const afterRain = supplied(state[column], weather.rain, room);
    const afterEvaporation = Math.max(0, afterRain - weather.evaporation);
    const left = Math.max(0, afterEvaporation - Math.max(0, soak));
    // Even where gain and loss cancel, the ledger has something to count, so the tile stays awake.
    if (
      (weather.isDrizzling && afterRain < room) ||
      afterRain !== state[column] ||
      (afterRain > 0 && soak >= 0)
    )
      markDirty(step, tileOf(column));
    exchange.added += afterRain - state[column];
    exchange.taken += afterRain - left;
    exchange.soaked += afterEvaporation - left;
    state[column] = left;
  }
  return exchange;
}
