import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { eventually, expectText, MEDIUM_VIEW, stepTogether, useHarness } from '../support/harness';
import { readColors } from '../support/picture';

const harness = useHarness();

const SIDE = 48;
const gridOf = (at) => Array.from({ length: SIDE * SIDE }, (_, i) => at(i % SIDE, Math.floor(i / SIDE)));

/** A block of loose sand on level ground, across the corner of four tiles. It slumps once the world runs. */
function createBlock() {
  const sand = gridOf((x, z) => (Math.max(Math.abs(x - 30), Math.abs(z - 30)) <= 5 ? 7 : 0));
  return harness.createWorld({ size: [SIDE, 16, SIDE], terrain: 'empty', ground: gridOf(() => 2), sand });
}

const bedAt = (bot, x, z) => bot.world.field('bed')[z * SIDE + x];

test.each(['WebGPU', 'WebGL2'] as const)(
  'on %s the pointer, the probe and the section follow sand as it moves',
  async (backend) => {
    const { link, bot } = await createBlock();
    const tab = await harness.join(backend, link, { ...MEDIUM_VIEW, undrawn: true });
    await stepTogether(bot, [tab], 120);
    const sand = [...bot.world.field('sand')];
    await eventually(() =>
      tab.ask(
        ({ replica: { world } }, side) =>
          Array.from(
            { length: side * side },
            (_, i) => world.water.sand[world.grid.columnAt(i % side, Math.floor(i / side))] / 65536,
          ),
        SIDE,
      ),
    ).toEqual(sand);

    const foot = [23.5, bedAt(bot, 23, 30), 30.5];
    expect(foot[1]).toBeGreaterThan(3);
    await tab.lookAt([24, 2, 30], [-30, 50, 34]);
    await tab.press('Measure');
    await tab.page.mouse.move(...(await tab.locate(foot)));
    await expectText(tab, 'loose sand');
    expect(await tab.ask(({ tools }) => tools.aim.value.sand)).toBeCloseTo(foot[1], 3);
    await expectText(tab, 'Filled by');

    await tab.press('Section');
    await tab.drag([20.5, 2, 14.5], [30.5, 9, 30.5]);
    await eventually(async () => {
      const chart = await tab.page.waitForSelector('.section-chart .heights canvas');
      const url = await chart.evaluate((canvas) => canvas.toDataURL());
      const { data } = decode(Buffer.from(url.split(',')[1], 'base64'));
      return (
        data.filter((red, i) => i % 4 === 0 && red === 0xf5 && data[i + 2] === 0x7f).length /
        (data.length / 4)
      );
    }).toBeGreaterThan(0.1);

    await tab.lookAt([10, 2, 30], [30.5, 4, 30.5]);
    expect(await tab.ask(({ rig }) => rig.camera.position.y)).toBeGreaterThan(bedAt(bot, 30, 30));
  },
);

test('the map shows sand, and shows a player who joins late what was cut and filled', async () => {
  const { link, bot } = await createBlock();
  await bot.step(120);
  const tab = await harness.join('WebGL2', link, { ...MEDIUM_VIEW, undrawn: true });
  await tab.page.keyboard.press('m');
  await tab.setDrawing(true);
  await expectText(tab, 'bare sand');
  const points = { bare: [14.5, 0, 12.5], cut: [25.5, 0, 25.5], filled: [23.5, 0, 30.5] };
  const heights = await readColors(tab, points);
  expect(heights.bare.green).toBeGreaterThan(heights.bare.red + 15);
  expect(heights.filled.red).toBeGreaterThan(heights.filled.green + 10);

  await tab.choose('Cut and fill');
  const start = gridOf((x, z) => (Math.max(Math.abs(x - 30), Math.abs(z - 30)) <= 5 ? 9 : 2));
  const moved = bot.world.field('bed').reduce((sum, bed, i) => sum + Math.max(0, bed - start[i]), 0);
  await expectText(tab, 'Filled');
  const volumes = (await tab.text()).match(/Cut\s+(\d+) m³\s+Filled\s+(\d+) m³/).slice(1);
  for (const volume of volumes) expect(Math.abs(volume - moved)).toBeLessThan(1);
  const { bare, cut, filled } = await readColors(tab, points);
  expect(Math.abs(bare.red - bare.green)).toBeLessThan(8);
  expect(cut.red).toBeGreaterThan(cut.green + 40);
  expect(filled.blue).toBeGreaterThan(filled.green + 30);
});
