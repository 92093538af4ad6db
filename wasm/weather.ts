// Rain, then evaporation, then what the ground soaks up, on each sky basin.
// Twin: packages/shared/src/water/step/weather.ts.
import { TILE_COLUMNS } from './lib/grid';
import { add, LANES, max4, min4, splat, sub, sumOf, WORD } from './lib/lanes';
import { address, getFour, lookUpEight, setFour } from './lib/memory';
import { readWord, readWords } from './lib/parameters';
import { floorsOf, kindsOf } from './lib/slots';
import { markDirty, setResult, shape, state } from './state';

const SOAK = memory.data(2 * LANES * WORD, 16);
let hasWeather: bool;
let rain: i32;
let evaporation: i32;
let isDrizzling: bool;

export function readWeather(): void {
  hasWeather = readWord() !== 0;
  if (!hasWeather) return;
  rain = readWord();
  evaporation = readWord();
  isDrizzling = readWord() !== 0;
  readWords(SOAK, readWord());
}

/** The tile's results are the water that was added, the water that was taken, and the part of that which soaked in. */
export function applyWeather(tile: i32, top: i32): void {
  if (!hasWeather) return;
  const rains = splat(rain);
  const evaporations = splat(evaporation);
  const spans = address(shape, tile * TILE_COLUMNS);
  const waters = address(state, tile * TILE_COLUMNS);
  let gains = splat(0);
  let losses = splat(0);
  let soakings = splat(0);
  const drizzle = splat(i32(isDrizzling));
  let busy = splat(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const water = getFour(waters, i);
    const room = sub(splat(top), floorsOf(getFour(spans, i)));
    const soak = lookUpEight(SOAK, kindsOf(getFour(spans, i)));
    const afterRain = max4(splat(0), min4(add(water, rains), max4(water, room)));
    const afterEvaporation = max4(splat(0), sub(afterRain, evaporations));
    const left = max4(splat(0), sub(afterEvaporation, max4(splat(0), soak)));
    setFour(waters, i, left);
    gains = add(gains, sub(afterRain, water));
    losses = add(losses, sub(afterRain, left));
    soakings = add(soakings, sub(afterEvaporation, left));
    busy = v128.or(busy, v128.or(v128.xor(afterRain, water), v128.andnot(afterRain, i32x4.shr_s(soak, 31))));
    busy = v128.or(busy, v128.and(drizzle, i32x4.lt_s(afterRain, room)));
  }
  if (v128.any_true(busy)) markDirty(tile);
  setResult(tile, 0, sumOf(gains));
  setResult(tile, 1, sumOf(losses));
  setResult(tile, 2, sumOf(soakings));
}
