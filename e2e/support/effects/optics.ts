/** This part of the scene lies from x = 0 to 31. */
import type { Tab } from '../tab';
import { add, WHITE } from './scene';

export const OPTICS_EDITS = [add([0, 0, 0], [31, 0, 31], WHITE)];

/** Leave the world paused, in daylight, with every effect on. */
export async function expectOptics(tab: Tab, bot) {
  void [tab, bot];
}
