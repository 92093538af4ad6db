// What a step needs of the tick and the settings. Twin: packages/shared/src/water/step/coefficients.ts, which works them out.
import { DAMPED_INERTIA, MAX_LEAD, TIGHT_THRESHOLD } from '../packages/shared/src/water/step/constants';
import { LANES, splat, WORD } from './lib/lanes';
import { lookUpEight } from './lib/memory';
import { readWord, readWords } from './lib/parameters';

/** Where V_to is rounded in this tick. */
export let dither: v128;
/** The height of the world. */
export let top: v128;
/** Whether any column has a rest level, and whether any has a Coriolis turn. Most worlds have neither. */
export let hasRestLevels: bool;
export let hasTurns: bool;
export let fluidity: v128;
export let inertia: i32;
export let deep: v128;
export let perFluidity: v128;
export let critical: v128;
export let cling: v128;
/** The deepest water that does not move. V8 takes two instructions for ≥, and one for >. */
export let underFilm: v128;
export let fall: v128;
export let isStiff: bool;
/** What Threshold takes off the speed of a link, and of a tight link. */
export let sticking: v128;
export let tightSticking: v128;
/** How far pass 1 may look a head ahead. */
export let maxLead: v128;
const FRICTION = memory.data(2 * LANES * WORD, 16);

export function readCoefficients(): void {
  dither = splat(readWord());
  top = splat(readWord());
  hasRestLevels = readWord() !== 0;
  hasTurns = readWord() !== 0;
  const newFluidity = readWord();
  const threshold = readWord();
  fluidity = splat(newFluidity);
  inertia = readWord();
  deep = splat(readWord());
  perFluidity = splat(readWord());
  critical = splat(readWord());
  cling = splat(readWord());
  underFilm = splat(readWord() - 1);
  fall = splat(readWord());
  isStiff = readWord() !== 0;
  readWords(FRICTION, readWord());
  sticking = splat(((newFluidity * threshold) >> 8) + 1);
  tightSticking = splat(((newFluidity * max(threshold, TIGHT_THRESHOLD)) >> 8) + 1);
  maxLead = splat(inertia >= DAMPED_INERTIA ? MAX_LEAD : 0);
}

export function frictionsOf(kinds: v128): v128 {
  return lookUpEight(FRICTION, kinds);
}
