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

  // A point can be taken back, and a path is one stroke.
  await keyboard.press('Escape');
  await tab.press('Build');
  await tab.press('Path');
  await tab.choose('Wall');
  await tab.press('Mirror east and west');
  await tab.press('Move the mirror');
  await tab.clickAt(lawn(7, 22));
  for (const point of [lawn(2, 19), lawn(2, 27), lawn(6, 27)]) await tab.clickAt(point);
  await keyboard.press('Backspace');
  await tab.press('Finish');
  await untilStored(tab, bot);
  const wall = [
    [2, 23],
    [12, 23],
    [6, 27],
  ];
  expect(wall.map(isBuilt)).toEqual([true, true, false]);
  await tab.press('Undo');
  await untilStored(tab, bot);
  expect(wall.map(isBuilt)).toEqual([false, false, false]);
  await tab.press('Mirror east and west');

  // A selection that is kept is the shelf's chosen stamp.
  await tab.press('Select');
  await tab.drag(lawn(16, 19), lawn(28, 29));
  await tab.press('Keep');
  await tab.press('Build');
  await tab.press('Stamps');
  await tab.clickAt(lawn(7, 23));
  await untilStored(tab, bot);
  expect(range(2, 12).map((x) => solidsAt(x, 23))).toEqual(range(17, 27).map((x) => solidsAt(x, 24)));
  await tab.press('Undo');

  // One drag down the hill's face cuts an arch, with upright sides and a whole floor.
  await tab.press('Dig');
  await tab.press('Cylinder');
  await tab.slide('Size', 'ArrowLeft', 4);
  await untilStored(tab, bot);
  await tab.lookAt([4, 4, 15], [4, 14, 60]);
  await tab.drag([4.5, 9.5, 15], [5.5, 4, 17]);
  await untilStored(tab, bot);
  expect(range(1, 7).map((x) => solidsAt(x, 14)[0])).toEqual([4, 11, 12, 12, 12, 11, 4]);
  expect([bot.world.voxel(4, 3, 14), solidsAt(4, 9)[0], solidsAt(4, 8)[0]]).toEqual([GROUND, 12, 4]);
  await expectInSync(tab, bot);
});
