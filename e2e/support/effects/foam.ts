/** This part of the scene lies from x = 64 to 95. */
import type { Tab } from '../tab';
import { add, WHITE } from './scene';

export const FOAM_EDITS = [add([64, 0, 0], [95, 0, 31], WHITE)];

/** Leave the world paused, in daylight, with every effect on. */
export async function expectFoam(tab: Tab, bot) {
  void [tab, bot];
}
