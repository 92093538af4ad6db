// Rain and then evaporation, on each sky basin. Twin: packages/shared/src/water/step/weather.ts.
import { TILE_COLUMNS } from './lib/grid';
import { add, LANES, max4, min4, splat, sub, sumOf } from './lib/lanes';
import { address, getFour, setFour } from './lib/memory';
import { floorsOf } from './lib/slots';
import { shape, state } from './state';

let taken: i32;

/** Returns the water that the rain added to a tile. `evaporated` then tells what was taken. */
export function applyWeather(tile: i32, rain: i32, evaporation: i32, top: i32): i32 {
  const spans = address(shape, tile * TILE_COLUMNS);
  const waters = address(state, tile * TILE_COLUMNS);
  let gains = splat(0);
  let losses = splat(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const water = getFour(waters, i);
    const room = sub(splat(top), floorsOf(getFour(spans, i)));
    const afterRain = max4(splat(0), min4(add(water, splat(rain)), max4(water, room)));
    const afterEvaporation = max4(splat(0), sub(afterRain, splat(evaporation)));
    setFour(waters, i, afterEvaporation);
    gains = add(gains, sub(afterRain, water));
    losses = add(losses, sub(afterRain, afterEvaporation));
  }
  taken = sumOf(losses);
  return sumOf(gains);
}

export function evaporated(): i32 {
  return taken;
}
