import { expect, test } from 'vitest';
import { box, stepTogether, useHarness } from '../support/harness';
import { brightness, readPixels } from '../support/picture';
import { holdStill } from '../support/showroom';
import type { Color, Tab } from '../support/tab';

const harness = useHarness();

const VIEW = {
  viewport: { width: 700, height: 500, hasTouch: true },
  pixelRatio: 0.6,
  undrawn: true,
} as const;
const isDye = ({ red, green }: Color) => red > green + 20;
const isFloat = ({ red, blue }: Color) => red > blue + 80;
const isFoam = (color: Color) => brightness(color) > 190;

/** A dark channel that runs east: over a fall at x = 12, and over a drowned step from x = 26 to 31. */
async function createRiver() {
  const { link, bot } = await harness.createWorld({ size: [48, 16, 16], terrain: 'empty' });
  const add = (low, high) => bot.edit({ tool: 'add', shape: box(low, high), color: '#303030' });
  await Promise.all([
    add([0, 0, 0], [47, 9, 15]),
    bot.edit({ tool: 'remove', shape: box([1, 1, 1], [47, 9, 14]) }),
    add([1, 1, 1], [11, 6, 14]),
    add([26, 1, 1], [31, 1, 14]),
    add([44, 1, 1], [45, 2, 14]),
    bot.edit({ tool: 'flood', shape: box([12, 1, 1], [43, 3, 14]) }),
    bot.configure({ edges: 'drain' }),
    bot.place({ kind: 'spring', at: [2, 7, 8], rate: 28 }),
  ]);
  await bot.step(600);
  return { link, bot, level: 1 + bot.world.waterDepth(22, 1, 8) };
}

/** Takes one picture, and counts its pixels of each kind round each of that kind's points. */
async function count(tab: Tab, ...kinds: [isOfKind: (color: Color) => boolean, points: number[][]][]) {
  const points = kinds.flatMap(([, points]) => points);
  await tab.until(({ view }) => view.settled);
  await tab.setDrawing(true);
  const pixels = Object.values(await readPixels(tab, { ...points } as Record<number, number[]>, 14));
  await tab.setDrawing(false);
  return kinds.map(([isOfKind, { length }]) =>
    pixels.splice(0, length).map((around) => around.filter(isOfKind).length),
  );
}

test('dye and floats that one player drops drift for everybody, and foam lies only where the water breaks', async () => {
  const { link, bot, level } = await createRiver();
  const [dropper, watcher] = [
    await harness.join('WebGL2', link, VIEW),
    await harness.join('WebGPU', link, VIEW),
  ];
  const tabs = [dropper, watcher];
  const at = (x: number, z = 8) => [x, level, z];
  await holdStill(watcher);
  for (const tab of tabs) await tab.lookAt(at(24), [24, 36, 24]);
  await dropper.press('Measure');
  await dropper.press('Dye');
  await dropper.drag(at(22, 5), at(22, 7));
  await dropper.press('Floats');
  await dropper.page.touchscreen.tap(...(await dropper.locate(at(22, 11))));
  await holdStill(dropper);

  for (const tab of tabs) {
    await tab.until(({ view }) => view.animator.tracers.rings.floats.born > 0);
    const [[floats], [here, downstream]] = await count(
      tab,
      [isFloat, [at(22, 11)]],
      [isDye, [at(22, 6), at(26, 6)]],
    );
    expect(floats).toBeGreaterThan(10);
    expect(here).toBeGreaterThan(100);
    expect(downstream).toBe(0);
  }

  // Six seconds of water carry both several voxels on. Each page shows a second of them before it is sent the next.
  for (let second = 0; second < 6; second++) {
    await stepTogether(bot, tabs, 30);
    for (const tab of tabs)
      await tab.until(({ view }) => !view.animator.isBehind && view.animator.waterClock.waiting === 0);
  }
  const stretch = (z: number) => [24, 26, 28, 30].map((x) => at(x, z));
  for (const tab of tabs) {
    const [[dyeLeft, ...dye], [floatsLeft, ...floats], underFall, overStep] = await count(
      tab,
      [isDye, [at(22, 6), ...stretch(6)]],
      [isFloat, [at(22, 11), ...stretch(11)]],
      [isFoam, [3, 5, 7, 9, 11, 13].map((z) => at(13, z))],
      [isFoam, [at(26), at(29), at(32)]],
    );
    expect([dyeLeft, floatsLeft]).toEqual([0, 0]);
    expect(Math.max(...dye)).toBeGreaterThan(50);
    expect(Math.max(...floats)).toBeGreaterThan(10);
    // The foam's pattern has gaps that move with the page's clock, so this is a mean along the fall.
    expect(underFall.reduce((a, b) => a + b) / underFall.length).toBeGreaterThan(200);
    expect(overStep).toEqual([0, 0, 0]);
  }
});
