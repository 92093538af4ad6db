import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import {
  box,
  eventually,
  expectText,
  MEDIUM_VIEW,
  stepTogether,
  untilStored,
  useHarness,
} from '../support/harness';
import { hardToPress, untilFramed, useScreen } from '../support/screen';
import type { Tab } from '../support/tab';

const harness = useHarness();

const CHART_VIEW = { ...MEDIUM_VIEW, undrawn: true } as const;
const [WATER, THEORY] = [
  [0x9f, 0xd3, 0xf2],
  [0xc2, 0x18, 0x5b],
];

/** The share of the chart's pixels that have a colour. */
async function shareOf(tab: Tab, color: number[]): Promise<number> {
  const chart = await tab.page.waitForSelector('.section-chart .heights canvas');
  const url = await chart.evaluate((canvas) => canvas.toDataURL());
  const { data, channels } = decode(Buffer.from(url.split(',')[1], 'base64'));
  let count = 0;
  for (let at = 0; at < data.length; at += channels)
    if (color.every((value, channel) => Math.abs(data[at + channel] - value) < 12)) count++;
  return count / (data.length / channels);
}

test.each(['WebGPU', 'WebGL2'] as const)(
  'on %s, a dragged line charts the water that the server has',
  async (backend) => {
    const { link, bot } = await harness.createWorld({ size: [48, 16, 48], terrain: 'empty' });
    await bot.edit({ tool: 'add', shape: box([0, 0, 0], [47, 1, 47]), color: '#d9c78f' });
    const tab = await harness.join(backend, link, CHART_VIEW);
    await tab.lookAt([24, 2, 24], [24, 90, 50]);
    await tab.press('Measure');
    await tab.press('Section');
    await tab.drag([4.5, 2, 20.5], [44.5, 2, 20.5]);
    await expectText(tab, 'Length 40 m');
    expect(await shareOf(tab, WATER)).toBe(0);

    await bot.edit({ tool: 'flood', shape: box([0, 2, 0], [23, 4, 47]) });
    await stepTogether(bot, [tab], 30);
    await tab.page.hover('.pointer-area');
    const speed = Math.hypot(...bot.world.velocity(24, 2, 20));
    expect(speed).toBeGreaterThan(1);
    await expectText(tab, 'At 20 m');
    await expectText(tab, `Speed ${Number(speed.toPrecision(2))} m/s`);
    await eventually(() => shareOf(tab, WATER)).toBeGreaterThan(0.1);

    await untilFramed(tab);
    const spot = await (await tab.page.$('.section-marker .spot')).boundingBox();
    const [x] = await tab.locate([24.5, 3.4, 20.5]);
    expect(Math.abs(spot.x + spot.width / 2 - x)).toBeLessThan(3);
    await tab.page.keyboard.press('Escape');
    await tab.page.waitForSelector('.section', { hidden: true });
  },
);

test('a teacher lifts the gate, and a visitor who comes later on a phone sees the same theory', async () => {
  const { link, bot } = await harness.createWorld({ terrain: 'flume' });
  const choose = (tab: Tab, name: string) =>
    tab.page.locator(`.experiments button::-p-text(${name})`).click();
  const teacher = await harness.join('WebGL2', link, MEDIUM_VIEW);
  await teacher.setDrawing(false);
  await choose(teacher, 'Dam break');
  await eventually(() => shareOf(teacher, WATER)).toBeGreaterThan(0.1);
  expect(await shareOf(teacher, THEORY)).toBe(0);
  await teacher.choose('Lift the gate');
  await untilStored(teacher, bot);
  await stepTogether(bot, [teacher], 90);
  await expectText(teacher, '3.0 s after the gate was lifted');
  await eventually(() => shareOf(teacher, THEORY)).toBeGreaterThan(0);
  const figures = (tab: Tab) => tab.page.$eval('.figures', (table) => table.textContent);

  const viewLink = await teacher.ask(({ shareLinks }) => shareLinks.linkFor('view'));
  const visitor = await harness.join('WebGL2', viewLink, CHART_VIEW);
  await useScreen(visitor, 'phone');
  await choose(visitor, 'Dam break');
  await expectText(visitor, 'Ritter’s solution');
  expect(await figures(visitor)).toBe(await figures(teacher));
  expect(await hardToPress(visitor, '.experiments, .section')).toEqual([]);

  await teacher.choose('1 m');
  await teacher.page.waitForSelector('button:enabled::-p-text(Lift the gate)');
  await teacher.choose('Lift the gate');
  await untilStored(teacher, bot);
  await stepTogether(bot, [visitor], 60);
  await expectText(visitor, 'Stoker’s solution');
});
