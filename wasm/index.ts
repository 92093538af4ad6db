// The steps of the water and the sand in AssemblyScript, four links at a time. `SimdWater` runs them pass by pass.
//
// Several threads may each have an instance of this module on one memory. Globals and `memory.data` belong to one
// instance; the arrays of `state.ts` belong to all. So every pass keeps this rule:
//
//     The tiles of one pass may run in any order, on any instance, and at the same time.
//
// - A tile writes only words that no other tile of the pass writes, unless both write the same value or add atomically.
// - A tile's result does not depend on any word that another tile of the pass writes.
// - Nothing passes from one call to the next in a global or in `memory.data`, except the layout and the parameters.
//
// A pass ends on all tiles before the next begins.
//
// The build inlines every function but those marked `@noinline`. So an argument that is a constant costs nothing, and
// a flag such as `isOpen` gives each case its own code.
import {
  CARRY_PASS,
  FIRST_FLOW_PASS,
  SETTLE_PASS,
  SPEED_PASS,
} from '../packages/shared/src/water/simd/constants';
import { accelerate } from './accelerate';
import { readCoefficients } from './coefficients';
import { listTile } from './lib/lists';
import { beginReading } from './lib/parameters';
import { move } from './move';
import { readRim } from './rim';
import { carry } from './sand/carry';
import { readCover, settle } from './sand/settle';
import { readSandCoefficients } from './sand/transport';
import { measureSpeeds, readSpeedScale } from './speeds';
import { parameters, setResult } from './state';
import { limitOutflows, transfer } from './transfer';
import { applyWeather, readWeather } from './weather';

export { hashTile } from './hash';
export { setLayout } from './state';

/** Gives this instance the tick's parameters, in the order that `SimdWater` writes them. */
export function loadParameters(): void {
  beginReading(parameters);
  readCoefficients();
  readSpeedScale();
  readRim();
  readCover();
  readSandCoefficients();
  readWeather();
}

/** The passes from `FIRST_FLOW_PASS` up to this count are one tick of the flow and the weather. */
export function passCount(): i32 {
  return FIRST_FLOW_PASS + 5;
}

export function runPass(pass: i32, tile: i32): void {
  if (pass === CARRY_PASS) setResult(tile, 0, i32(carry(tile)));
  else if (pass === SETTLE_PASS) setResult(tile, 0, i32(settle(tile)));
  else if (pass === SPEED_PASS) measureSpeeds(tile);
  else runFlowPass(pass - FIRST_FLOW_PASS, tile);
}

function runFlowPass(pass: i32, tile: i32): void {
  if (pass === 0) {
    listTile(tile);
    transfer(tile);
  } else if (pass === 1) limitOutflows(tile);
  else if (pass === 2) move(tile);
  else if (pass === 3) accelerate(tile);
  else applyWeather(tile);
}
