import { expect, test } from 'vitest';
import { eventually, expectInSync, MEDIUM_VIEW, useHarness } from '../support/harness';
import { joinLawn, lawn } from '../support/lawn';
import type { Color } from '../support/tab';

const harness = useHarness();

const isSandy = ({ red, green }: Color) => red > green;

test('sand shows before the server has heard of it, and the tools build, shape, dig and undo it', async () => {
  const { bot, tab, stored, heightAt } = await joinLawn(harness, MEDIUM_VIEW);
  const sandAt = (x, z) => bot.world.field('sand')[z * 48 + x];
  await tab.press('Land');
  await tab.press('Sand');
  await tab.choose('Castle');

  await tab.ask(({ replica }) => {
    const held = [];
    Object.assign(replica, { held, send: (message) => held.push(message) });
  });
  expect(isSandy(await tab.colorAt([24.5, 7, 20.5]))).toBe(false);
  await tab.drag(lawn(12, 20), lawn(36, 20));
  await eventually(async () => isSandy(await tab.colorAt([24.5, 7, 20.5]))).toBe(true);
  expect(await tab.ask(({ replica }) => replica.world.water.hasSand)).toBe(false);
  await tab.setDrawing(false);
  await tab.ask(({ replica }) => {
    Reflect.deleteProperty(replica, 'send');
    for (const message of Reflect.get(replica, 'held')) replica.send(message);
  });
  await stored();
  expect([sandAt(12, 20), sandAt(24, 20), sandAt(24, 28)]).toEqual([3, 3, 0]);

  await tab.press('Raise');
  await tab.clickAt([24.5, 7, 20.5]);
  await stored();
  expect(sandAt(24, 20)).toBeGreaterThan(3);
  expect([heightAt(24, 20), heightAt(24, 28), sandAt(24, 28)]).toEqual([4, 4, 0]);
  await tab.press('Undo');
  await stored();
  expect(sandAt(24, 20)).toBe(3);

  await tab.press('Dig');
  await tab.clickAt([24.5, 7, 20.5]);
  await stored();
  expect([sandAt(24, 20), heightAt(24, 20)]).toEqual([0, 4]);
  await expectInSync(tab, bot);
});

test("a spring's panel gives it sand, and the Water panel sets the erosion", async () => {
  const { link, bot } = await harness.createWorld({ size: [16, 16, 16], terrain: 'empty' });
  await bot.place({ id: 'Spring 1', kind: 'spring', at: [8, 0, 8] });
  const tab = await harness.join('WebGL2', link, { ...MEDIUM_VIEW, undrawn: true });
  await (await tab.page.waitForSelector('.pin[aria-label="Spring 1"]', { visible: true })).press('Enter');
  await tab.slide('Sand', 'End');
  await eventually(() => bot.world.fixtures[0].sand).toBe(10);
  await bot.step(60);
  expect(bot.world.sandVolume()).toBeCloseTo(20, 1);
  await tab.press('Water');
  await tab.slide('Erosion', 'Home');
  await eventually(() => bot.world.settings.erosion).toBe(0);
});
