// Rain, then evaporation, then what the ground soaks up, on each sky basin.
// Twin: packages/shared/src/water/step/weather.ts.
import { top } from './coefficients';
import { TILE_COLUMNS } from './lib/grid';
import { add, LANES, max4, min4, splat, sub, sumOf, WORD } from './lib/lanes';
import { address, get, getFour, lookUpEight, setFour } from './lib/memory';
import { readWord, readWords } from './lib/parameters';
import { floorsOf, kindsOf } from './lib/slots';
import { markDirty, setResult, shape, state } from './state';

const SOAK = memory.data(2 * LANES * WORD, 16);
let hasWeather: bool;
let soaks: bool;
let rain: v128;
let evaporation: v128;
let drizzle: v128;

export function readWeather(): void {
  hasWeather = readWord() !== 0;
  if (!hasWeather) return;
  rain = splat(readWord());
  evaporation = splat(readWord());
  drizzle = splat(readWord());
  const kinds = readWord();
  readWords(SOAK, kinds);
  soaks = false;
  for (let kind = 0; kind < kinds; kind++)
    if (get(SOAK, kind) !== get(SOAK, 0) || get(SOAK, 0) > 0) soaks = true;
}

/** The tile's results are the water that was added, the water that was taken, and the part of that which soaked in. */
// @noinline
export function applyWeather(tile: i32): void {
  if (!hasWeather) return;
  if (soaks) weatherOn(tile, true);
  else weatherOn(tile, false);
}

/** `mayBeSoaked` is a constant. Without it every kind of ground has the same word in SOAK, and takes nothing. */
function weatherOn(tile: i32, mayBeSoaked: bool): void {
  const spans = address(shape, tile * TILE_COLUMNS);
  const waters = address(state, tile * TILE_COLUMNS);
  const evenSoak = v128.load32_splat(SOAK);
  let gains = splat(0);
  let losses = splat(0);
  let soakings = splat(0);
  let busy = splat(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const span = getFour(spans, i);
    const soak = mayBeSoaked ? lookUpEight(SOAK, kindsOf(span)) : evenSoak;
    const water = getFour(waters, i);
    const room = sub(top, floorsOf(span));
    const afterRain = max4(splat(0), min4(add(water, rain), max4(water, room)));
    const afterEvaporation = max4(splat(0), sub(afterRain, evaporation));
    const left = mayBeSoaked ? max4(splat(0), sub(afterEvaporation, max4(splat(0), soak))) : afterEvaporation;
    setFour(waters, i, left);
    const gain = sub(afterRain, water);
    gains = add(gains, gain);
    losses = add(losses, sub(afterRain, left));
    if (mayBeSoaked) soakings = add(soakings, sub(afterEvaporation, left));
    busy = v128.or(busy, v128.or(gain, v128.and(afterRain, i32x4.gt_s(soak, splat(-1)))));
    busy = v128.or(busy, v128.and(drizzle, i32x4.lt_s(afterRain, room)));
  }
  if (v128.any_true(busy)) markDirty(tile);
  setResult(tile, 0, sumOf(gains));
  setResult(tile, 1, sumOf(losses));
  setResult(tile, 2, sumOf(soakings));
}
