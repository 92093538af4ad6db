// What a step needs of the settings. Twin: packages/shared/src/water/step/coefficients.ts, which works them out.
import { DAMPED_INERTIA, MAX_LEAD, TIGHT_THRESHOLD } from '../packages/shared/src/water/step/constants';
import { LANES, splat, WORD } from './lib/lanes';
import { lookUpEight, set } from './lib/memory';

export let fluidity: v128;
export let inertia: i32;
export let deep: v128;
export let perFluidity: v128;
export let critical: v128;
export let cling: v128;
export let film: v128;
export let fall: v128;
export let isStiff: bool;
/** What Threshold takes off the speed of a link, and of a tight link. */
export let sticking: v128;
export let tightSticking: v128;
/** How far pass 1 may look a head ahead. */
export let maxLead: v128;
const FRICTION = memory.data(2 * LANES * WORD, 16);

export function configure(
  newFluidity: i32,
  threshold: i32,
  newInertia: i32,
  newDeep: i32,
  newPerFluidity: i32,
  newCritical: i32,
  newCling: i32,
  newFilm: i32,
  newFall: i32,
  newIsStiff: bool,
): void {
  fluidity = splat(newFluidity);
  inertia = newInertia;
  deep = splat(newDeep);
  perFluidity = splat(newPerFluidity);
  critical = splat(newCritical);
  cling = splat(newCling);
  film = splat(newFilm);
  fall = splat(newFall);
  isStiff = newIsStiff;
  sticking = splat(((newFluidity * threshold) >> 8) + 1);
  tightSticking = splat(((newFluidity * max(threshold, TIGHT_THRESHOLD)) >> 8) + 1);
  maxLead = splat(newInertia >= DAMPED_INERTIA ? MAX_LEAD : 0);
}

export function setFriction(kind: i32, logarithm: i32): void {
  set(FRICTION, kind, logarithm);
}

export function frictionsOf(kinds: v128): v128 {
  return lookUpEight(FRICTION, kinds);
}
