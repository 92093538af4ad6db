/** Measures how the page is laid out round the world. */
import type { Tab } from './tab';

/** Waits until the world has glided into the room that the panels now leave, and the pins have followed it. */
export async function framed(tab: Tab) {
  await tab.until(
    ({ rig }) =>
      JSON.stringify(rig.clearArea) ===
        JSON.stringify(document.querySelector('.clear-area').getBoundingClientRect()) && !rig.update(1000),
  );
  await tab.page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
}
