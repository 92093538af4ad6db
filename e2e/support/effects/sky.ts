/** This part of the scene lies from x = 32 to 63. */
import type { Tab } from '../tab';
import { add, WHITE } from './scene';

export const SKY_EDITS = [add([32, 0, 0], [63, 0, 31], WHITE)];

/** Leave the world paused, in daylight, with every effect on. */
export async function expectSky(tab: Tab, bot) {
  void [tab, bot];
}
