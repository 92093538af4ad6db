import { expect, test } from 'vitest';
import { eventually, expectInSync, MEDIUM_VIEW, stepTogether, useHarness } from '../support/harness';

const harness = useHarness();

test('on WebGPU and WebGL2 the earth dam goes and takes a house, with equal hashes and no repair', async () => {
  const { link, bot } = await harness.createWorld({ terrain: 'earth-dam', size: [64, 32, 64] });
  const tabs = [
    await harness.join('WebGPU', link, { undrawn: true }),
    await harness.join('WebGL2', link, { undrawn: true }),
  ];
  const [crest, house] = [29 * 64 + 32, [30, 40]];
  const hasRoof = (tab) =>
    tab.ask(
      ({ replica: { world } }, [x, z]) => world.basins.chain(world.grid.columnAt(x, z)).length > 1,
      house,
    );
  for (const tab of tabs) expect(await hasRoof(tab)).toBe(true);

  await bot.configure({ erosion: 8 });
  await bot.edit({ tool: 'sand', at: [32, 9, 29], radius: 8, amount: -4 });
  const sandAfterScoop = bot.world.field('sand');
  await stepTogether(bot, tabs, 300);

  // The breach has widened into sand that the scoop left, and that sand now lies below the dam.
  const sand = bot.world.field('sand');
  expect(sand[crest - 5]).toBeLessThan(sandAfterScoop[crest - 5] - 1);
  expect(sand.subarray(44 * 64).some((depth) => depth > 0.1)).toBe(true);
  for (const tab of tabs) {
    await expectInSync(tab, bot);
    expect(await hasRoof(tab)).toBe(false);
    expect(await tab.ask((game) => game.replica.stats.snapshots)).toMatchObject({
      join: 1,
      repair: 0,
      watch: 0,
    });
  }
});

test('the stream table’s panel works the inlet and the sea, and lays the sand again', async () => {
  const { link, bot } = await harness.createWorld({ terrain: 'stream-table', size: [64, 24, 32] });
  const tab = await harness.join('WebGL2', link, { ...MEDIUM_VIEW, undrawn: true });
  const head = () => bot.world.field('bed')[16 * 64 + 4];
  const atFourPercent = head();
  await tab.slide('Discharge', 'ArrowRight');
  await tab.slide('Sand feed', 'End');
  await tab.slide('Base level', 'ArrowLeft');
  await tab.slide('Slope', 'ArrowLeft', 2);
  await tab.choose('Reset the sand at 2%');
  await tab.confirm('Reset');

  // The shore is 40 columns downstream.
  await eventually(head).toBeCloseTo(atFourPercent - 0.02 * 40, 2);
  expect(bot.world.fixtures.find(({ id }) => id === 'Inlet')).toMatchObject({ rate: 5, sand: 5 });
  expect(bot.world.settings.seaLevel).toBe(4.5);
  await expectInSync(tab, bot);
  await tab.choose('Show the long profile');
  await tab.page.waitForSelector('.section-chart');
});
