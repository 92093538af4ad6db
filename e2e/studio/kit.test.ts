import { expect, test } from 'vitest';
import { box, expectInSync, expectText, untilStored, useHarness, WIDE_VIEW } from '../support/harness';
import { GROUND, lawn, range } from '../support/lawn';

const harness = useHarness();

test('a mill town with an arched aqueduct takes under thirty gestures, and its wheel turns', async () => {
  const { link, bot } = await harness.createWorld({ size: [64, 32, 48], terrain: 'empty' });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [63, 3, 47]), color: GROUND });
  await bot.edit({ tool: 'add', shape: box([0, 4, 2], [8, 13, 14]), color: GROUND });
  await bot.configure({ edges: 'drain' });
  const tab = await harness.join('WebGL2', link, { ...WIDE_VIEW, undrawn: true });
  await tab.lookAt([32, 4, 28], [32, 100, 50]);
  await tab.page.evaluate(() => {
    const gestures = Object.assign(globalThis, { gestures: 0 });
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => gestures.gestures++, true);
  });
  const { keyboard } = tab.page;
  const solidsAt = (x, z) => range(4, 31).filter((y) => bot.world.voxel(x, y, z));
  const hilltop = [4.5, 14, 8.5];

  await tab.press('Path');
  await tab.choose('Aqueduct');
  await tab.press('Stone');
  await tab.press('Close the start');
  for (const point of [hilltop, lawn(48, 8), lawn(48, 19)]) await tab.clickAt(point);
  await expectText(tab, '55 long · adds');
  const promised = Number(/adds ([\d,]+)/.exec(await tab.text())[1].replaceAll(',', ''));
  await keyboard.press('Enter');
  await untilStored(tab, bot);
  const columns = range(0, 63).flatMap((x) => range(0, 47).map((z) => solidsAt(x, z).length));
  expect(columns.reduce((a, b) => a + b) - 9 * 10 * 13).toBe(promised);
  expect([solidsAt(20, 8), solidsAt(26, 8)]).toEqual([[12, 13], range(4, 13)]);

  await tab.choose('Channel');
  for (const point of [lawn(48, 20), lawn(48, 47), lawn(48, 47)]) await tab.clickAt(point);

  await tab.press('Stamps');
  await tab.clickAt(lawn(57, 30));
  await tab.clickAt(lawn(12, 34));
  await tab.press('Barn');
  await tab.clickAt(lawn(39, 24));
  await tab.press('Cottage');
  await tab.clickAt(lawn(22, 24));
  await keyboard.press('r');
  await tab.clickAt(lawn(38, 38));
  await tab.clickAt(lawn(26, 38));

  await tab.press('Place');
  await tab.clickAt(hilltop);
  await tab.press('Wheel');
  await tab.clickAt([48.5, 2, 22.5]);
  await untilStored(tab, bot);
  expect(await tab.page.evaluate('gestures')).toBeLessThan(30);

  // A cottage's roof is nine long and seven wide, and the last two were turned.
  const isBuilt = ([x, z]) => solidsAt(x, z).length > 0;
  expect(
    [
      [26, 24],
      [22, 28],
      [30, 38],
      [26, 42],
      [57, 30],
    ].map(isBuilt),
  ).toEqual([true, false, false, true, true]);
  await bot.step(900);
  const wheel = bot.world.fixtures.find(({ kind }) => kind === 'wheel');
  expect(bot.world.wheel(wheel.id).power).toBeGreaterThan(1000);
  const depthAt = (x, z) => bot.world.field('depth')[z * 64 + x];
  expect([depthAt(48, 44) > 0.1, depthAt(20, 16), depthAt(32, 31)]).toEqual([true, 0, 0]);
  await expectInSync(tab, bot);
});
