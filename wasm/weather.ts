// Rain, then evaporation, then what the ground soaks up, on each sky basin.
// Twin: packages/shared/src/water/step/weather.ts.
import { TILE_COLUMNS } from './lib/grid';
import { add, LANES, max4, min4, splat, sub, sumOf, WORD } from './lib/lanes';
import { address, getFour, lookUpEight, set, setFour } from './lib/memory';
import { floorsOf, kindsOf } from './lib/slots';
import { markDirty, shape, state } from './state';

const SOAK = memory.data(2 * LANES * WORD, 16);
let taken: i32;
let soaked: i32;

export function setSoak(kind: i32, amount: i32): void {
  set(SOAK, kind, amount);
}

/** Returns the water that the rain added to a tile. `takenByWeather` and `soakedIn` then tell the rest. */
export function applyWeather(tile: i32, rain: i32, evaporation: i32, isDrizzling: bool, top: i32): i32 {
  const spans = address(shape, tile * TILE_COLUMNS);
  const waters = address(state, tile * TILE_COLUMNS);
  let gains = splat(0);
  let losses = splat(0);
  let soakings = splat(0);
  let busy = splat(i32(isDrizzling));
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const water = getFour(waters, i);
    const room = sub(splat(top), floorsOf(getFour(spans, i)));
    const soak = lookUpEight(SOAK, kindsOf(getFour(spans, i)));
    const afterRain = max4(splat(0), min4(add(water, splat(rain)), max4(water, room)));
    const afterEvaporation = max4(splat(0), sub(afterRain, splat(evaporation)));
    const left = max4(splat(0), sub(afterEvaporation, max4(splat(0), soak)));
    setFour(waters, i, left);
    gains = add(gains, sub(afterRain, water));
    losses = add(losses, sub(afterRain, left));
    soakings = add(soakings, sub(afterEvaporation, left));
    busy = v128.or(busy, v128.or(v128.xor(afterRain, water), v128.andnot(afterRain, i32x4.shr_s(soak, 31))));
  }
  if (v128.any_true(busy)) markDirty(tile);
  taken = sumOf(losses);
  soaked = sumOf(soakings);
  return sumOf(gains);
}

export function takenByWeather(): i32 {
  return taken;
}

export function soakedIn(): i32 {
  return soaked;
}
