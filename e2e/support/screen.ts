/** Measures how the page is laid out around the world. */
import type { CDPSession } from 'puppeteer-core';
import type { Tab } from './tab';

/** Waits until the camera has fitted the world into the area that the panels leave clear, and the pins have followed it. */
export async function untilFramed(tab: Tab) {
  await tab.until(
    ({ rig }) =>
      JSON.stringify(rig.clearArea) ===
        JSON.stringify(document.querySelector('.clear-area').getBoundingClientRect()) && !rig.update(1000),
  );
  await tab.page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
}

export const SCREENS = {
  laptop: { width: 900, height: 560, touch: false },
  phone: { width: 390, height: 844, touch: true },
  'small phone': { width: 360, height: 640, touch: true },
  'phone on its side': { width: 844, height: 390, touch: true },
  'small phone on its side': { width: 640, height: 360, touch: true },
};

export type ScreenName = keyof typeof SCREENS;

const sessions = new WeakMap<Tab, CDPSession>();

/** Emulates a screen. Puppeteer's own way to switch touch on would load the page again. */
export async function useScreen(tab: Tab, name: ScreenName) {
  const { width, height, touch } = SCREENS[name];
  if (!sessions.has(tab)) sessions.set(tab, await tab.page.createCDPSession());
  await tab.page.setViewport({ width, height });
  await sessions.get(tab).send('Emulation.setTouchEmulationEnabled', { enabled: touch });
  await tab.page.waitForFunction((touch) => matchMedia('(pointer: coarse)').matches === touch, {}, touch);
}

/** Whether a press at each of these points of the page would reach the world. */
export function reachWorld(tab: Tab, points: number[][]): Promise<boolean[]> {
  return tab.page.evaluate(
    (points) => points.map(([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('#stage'))),
    points,
  );
}

/** Whether an element is on the screen from top to bottom and from end to end, with nothing over it. */
export async function isUncovered(tab: Tab, selector: string): Promise<boolean> {
  return (await tab.page.waitForSelector(selector)).evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [
      [x, y],
      [left + 2, y],
      [right - 2, y],
      [x, top + 2],
      [x, bottom - 2],
    ];
    return points.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  });
}

/** Lists the controls under `within` that a 44 px fingertip would miss even after scrolling, or that overflow their panel. */
export async function hardToPress(tab: Tab, within: string): Promise<string[]> {
  await tab.page.waitForSelector(within);
  return tab.page.evaluate((within) => {
    for (const details of document.querySelectorAll('details')) details.open = true;
    const controls = [...document.querySelectorAll(`:is(${within}) :is(a, button, input, select, summary)`)]
      .map((control) => (control.matches('[type=checkbox]') ? control.closest('label') : control))
      .filter((control) => control.checkVisibility({ visibilityProperty: true }));
    if (controls.length === 0) return [`Nothing in ${within} can be pressed.`];
    return controls
      .filter((control) => {
        control.scrollIntoView({ block: 'center', inline: 'center' });
        const { x, y, width, height } = control.getBoundingClientRect();
        const panel = control.closest('.panel, .tile')?.getBoundingClientRect();
        if (panel && x + width > panel.right + 1) return true;
        const isHit = ([right, down]) =>
          control.contains(document.elementFromPoint(x + width / 2 + right, y + height / 2 + down));
        return (
          Math.min(width, height) < 43.9 ||
          ![
            [-20, 0],
            [20, 0],
            [0, -20],
            [0, 20],
          ].every(isHit)
        );
      })
      .map((control) => control.outerHTML.slice(0, 120));
  }, within);
}
