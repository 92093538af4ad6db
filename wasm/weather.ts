// Rain and evaporation, after a transfer. Twin: water/sources.ts.
import { add, all, LANES, least, most, sub, sumOf } from './lib/lanes';
import { floorsOf } from './lib/halo';
import { address, getFour, setFour, shape, state, TILE_COLUMNS } from './state';

let taken: i32;

/** Returns the water that it added to a tile. `evaporated` then tells what it took. */
export function applyWeather(tile: i32, rain: i32, evaporation: i32, top: i32): i32 {
  const spans = address(shape, tile * TILE_COLUMNS);
  const waters = address(state, tile * TILE_COLUMNS);
  let gains = all(0);
  let losses = all(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const water = getFour(waters, i);
    const room = sub(all(top), floorsOf(getFour(spans, i)));
    const wetted = most(all(0), least(add(water, all(rain)), most(water, room)));
    const left = most(all(0), sub(wetted, all(evaporation)));
    setFour(waters, i, left);
    gains = add(gains, sub(wetted, water));
    losses = add(losses, sub(wetted, left));
  }
  taken = sumOf(losses);
  return sumOf(gains);
}

export function evaporated(): i32 {
  return taken;
}
