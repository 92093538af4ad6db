import { expect, test } from 'vitest';
import {
  eventually,
  expectText,
  MEDIUM_VIEW,
  stepTogether,
  untilStored,
  useHarness,
} from '../support/harness';
import { readColors } from '../support/picture';

const harness = useHarness();

const SIDE = 32;
const gridOf = (at) => Array.from({ length: SIDE * SIDE }, (_, i) => at(i % SIDE, Math.floor(i / SIDE)));

test('a pasted storm falls in real time, and the balance and the gauge account for it', async () => {
  const { link, bot } = await harness.createWorld({
    terrain: 'empty',
    size: [SIDE, 16, SIDE],
    scale: { metresPerColumn: 100, metresPerLayer: 1 },
    ground: gridOf(() => 2),
  });
  await bot.place({ id: 'Staff', kind: 'gauge', at: [16, 2, 16] });
  const tab = await harness.join('WebGL2', link, { ...MEDIUM_VIEW, undrawn: true });
  await tab.press('Water');
  await tab.choose('Table');
  await tab.page.type('textarea', 'min;mm\n10;x');
  await expectText(tab, 'Line 2: “x” is not an amount of rain');
  await tab.page.keyboard.press('Backspace');
  await tab.page.type('textarea', '2,5\n20;17,5');
  await expectText(tab, '20 mm in 20 min');
  await tab.choose('One rate');
  await tab.choose('Start storm');
  await untilStored(tab, bot);

  // A second of the clock is 100 real ones.
  await stepTogether(bot, [tab], 180);
  await expectText(tab, '2.5 of 20 mm so far');
  await stepTogether(bot, [tab], 360);
  await eventually(() => tab.page.$eval('.clock', (clock) => clock.textContent)).toBe('30 min');
  const balance = () =>
    tab.page.$$eval('.balance td:nth-of-type(1)', (cells) =>
      cells.map((cell) => Math.round(parseFloat(cell.textContent))),
    );
  await eventually(balance).toEqual([20, 5, 0, 15]);
  await tab.ask(({ viewState }) => (viewState.selected.value = 'Staff'));
  await expectText(tab, 'Rain: up to 105 mm/h');
});

test.each(['WebGPU', 'WebGL2'] as const)(
  'on %s a river 4 cm deep, in layers 8 m high, is drawn and measured',
  async (backend) => {
    const groundAt = (x) => 2.25 + 0.1 * Math.max(0, Math.abs(x - 16) - 1);
    const { link } = await harness.createWorld({
      terrain: 'empty',
      size: [SIDE, 16, SIDE],
      scale: { metresPerColumn: 30, metresPerLayer: 8 },
      ground: gridOf(groundAt),
      water: gridOf(() => 2.255),
    });
    const tab = await harness.join(backend, link, MEDIUM_VIEW);
    await tab.lookAt([16, 2, 16], [16, 30, 40]);
    const points = { river: [16.5, 2.25, 16.5], bank: [22.5, groundAt(22), 16.5] };
    const { river, bank } = await readColors(tab, points);
    expect(river.blue - river.red).toBeGreaterThan(bank.blue - bank.red + 40);
    await tab.setDrawing(false);
    await tab.press('Measure');
    await tab.page.mouse.move(...(await tab.locate(points.river)));
    await eventually(() => tab.text()).toMatch(/Depth\s+4(\.0\d)? cm/);
  },
);
