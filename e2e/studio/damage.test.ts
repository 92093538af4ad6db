import { expect, test } from 'vitest';
import { box, expectInSync, expectText, stepTogether, useHarness } from '../support/harness';
import { readPixels } from '../support/picture';
import type { Color } from '../support/tab';

const harness = useHarness();

const VIEW = { viewport: { width: 700, height: 500 }, pixelRatio: 0.5, undrawn: true } as const;
const isRed = ({ red, green, blue }: Color) => red > green + 50 && red > blue + 50;

test('a flood carries a wooden fence off as debris for everybody, and the owner can bring it back', async () => {
  const { link, bot } = await harness.createWorld({ size: [48, 16, 16], terrain: 'empty' });
  await Promise.all([
    bot.edit({ tool: 'add', shape: box([14, 0, 4], [14, 4, 11]), color: '#e02020', material: 'wood' }),
    bot.edit({ tool: 'flood', shape: box([0, 0, 0], [11, 7, 15]) }),
    bot.configure({ erosion: 8 }),
  ]);
  const tabs = [await harness.join('WebGL2', link, VIEW), await harness.join('WebGPU', link, VIEW)];
  for (const tab of tabs) await tab.lookAt([24, 2, 8], [24, 50, 20]);
  const passSecond = async () => {
    await stepTogether(bot, tabs, 30);
    for (const tab of tabs)
      await tab.until(({ view }) => !view.animator.isBehind && view.animator.waterClock.waiting === 0);
  };
  await Promise.all([expectText(tabs[0], 'The flood is breaking things'), passSecond()]);
  await passSecond();
  expect(bot.world.voxel(14, 4, 8)).toBeNull();

  const downstream = Object.fromEntries([20, 26, 32, 38].map((x) => [x, [x, 2, 8]]));
  for (const tab of tabs) {
    await expectInSync(tab, bot);
    expect(await tab.ask(({ replica }) => replica.stats.snapshots.repair)).toBe(0);
    await tab.setDrawing(true);
    const pixels = Object.values(await readPixels(tab, downstream, 45)).flat();
    await tab.setDrawing(false);
    expect(pixels.filter(isRed).length).toBeGreaterThan(100);
  }

  const [owner] = tabs;
  // A page that tries to join during the restore is told to wait.
  for (const tab of tabs) tab.expected = /status of 503/;
  await owner.press('Owner');
  await owner.choose('Checkpoints');
  await owner.click('summary::-p-text(Before the flood)');
  await owner.click('details[open] button::-p-text(Restore all)');
  await owner.confirm('Restore');
  await expect.poll(() => bot.world.voxel(14, 4, 8), { timeout: 60_000 }).not.toBeNull();
});
