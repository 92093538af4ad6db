import { expect, test } from 'vitest';
import {
  box,
  eventually,
  expectInSync,
  expectText,
  MEDIUM_VIEW,
  untilStored,
  useHarness,
} from '../support/harness';

const harness = useHarness();

test('two players lose the village, retry and win; then its owner sees the groups and changes the goal', async () => {
  const { link, bot } = await harness.createWorld({ challenge: 'village' });
  const tab = await harness.join('WebGL2', link, { ...MEDIUM_VIEW, undrawn: true });
  const { page } = tab;
  const pressEnabled = (text: string) => tab.click(`button:enabled::-p-text(${text})`);
  const untilPhase = (phase: string) => eventually(() => bot.world.challenge.phase).toBe(phase);
  await tab.lookAt([48, 6, 46], [48, 130, 47]);
  await expectText(tab, 'Keep all six houses dry');
  expect(await page.$('.tools [aria-label="Pour"]')).toBeNull();

  await pressEnabled('Release');
  await untilPhase('running');
  await bot.step(30 * bot.world.challenge.seconds);
  await expectText(tab, 'The inn flooded after');
  expect(await page.$('.tools [aria-label="Build"]')).toBeNull();
  await pressEnabled('Retry');
  await page.waitForSelector('.tools [aria-label="Build"]');

  await page.mouse.move(...(await tab.locate([40, 14, 20])));
  await expectText(tab, 'That ground is protected');
  await page.mouse.move(...(await tab.locate([45.5, 7, 44.5])));
  const caption = await page.waitForSelector('.tool-caption::-p-text(Costs)');
  const price = Number(/\d+/.exec(await caption!.evaluate((element) => element.textContent))![0]);
  await tab.clickAt([45.5, 7, 44.5]);
  await untilStored(tab, bot);
  expect(bot.world.challenge.spent).toBe(price);

  await tab.drag([49.5, 11, 35.5], [46.5, 7, 47.5]);
  await untilStored(tab, bot);
  await bot.edit({ tool: 'add', shape: box([45, 4, 46], [45, 8, 55]), color: '#888888' });
  await expectText(tab, `Spent ${bot.world.challenge.spent} of`);
  await bot.release();
  await expectText(tab, '0:30 left');
  await bot.step(30 * bot.world.challenge.seconds);
  await expectText(tab, 'All 6 houses stayed dry.');
  await expectText(tab, 'Next: Hold back the tide');
  await expectInSync(tab, bot);
  const { stars, spent } = bot.world.challenge;
  expect(await page.evaluate(() => localStorage['spillway.1.stars'])).toBe(
    JSON.stringify({ village: stars }),
  );

  await tab.press('Owner');
  await tab.choose('Groups');
  await page.locator('#groups').fill('1');
  await tab.choose('Make copies');
  await tab.choose('Show their results');
  await expectText(tab, `Cheapest win: ${spent}`);
  await page.keyboard.press('Escape');

  await page.locator('[aria-label="Section"] ::-p-text(Challenge)').click();
  await tab.press('Get wet');
  await tab.drag([12.5, 4, 58.5], [15.5, 4, 62.5]);
  await tab.choose('Save and try it');
  await expectText(tab, 'Pond 1: 0 cm deep, 30 cm needed');
  await tab.setDrawing(true);
  await tab.drawn();
  const [marked, beside] = [await tab.colorAt([14, 4.6, 60.5]), await tab.colorAt([13, 4.2, 67])];
  expect(marked.blue - marked.green).toBeGreaterThan(beside.blue - beside.green + 15);
});
