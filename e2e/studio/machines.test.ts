import { expect, test } from 'vitest';
import {
  box,
  eventually,
  expectInSync,
  expectText,
  stepTogether,
  untilStored,
  useHarness,
} from '../support/harness';

const harness = useHarness();

const VIEW = { viewport: { width: 1000, height: 700 }, pixelRatio: 0.4, undrawn: true } as const;

test('a player builds a mill that lights a lamp and drives a pump', async () => {
  const { link, bot } = await harness.createWorld({ size: [32, 16, 24], terrain: 'empty' });
  await Promise.all([
    bot.edit({ tool: 'add', shape: box([0, 0, 0], [31, 1, 23]), color: '#3f6a38' }),
    bot.edit({ tool: 'add', shape: box([0, 0, 6], [11, 5, 14]), color: '#77746f' }),
    bot.edit({ tool: 'remove', shape: box([1, 4, 9], [11, 5, 11]) }),
    bot.edit({ tool: 'remove', shape: box([12, 0, 9], [31, 1, 11]) }),
    bot.configure({ edges: 'drain' }),
    bot.place({ kind: 'spring', at: [4, 4, 10], rate: 4 }),
  ]);
  const tab = await harness.join('WebGL2', link, VIEW);
  await tab.lookAt([17, 1, 11], [22, 36, 22]);
  const pick = async (tool: string) => {
    await untilStored(tab, bot);
    await tab.press(tool);
  };
  await tab.press('Place');
  await pick('Wheel');
  await tab.clickAt([14.5, 0, 10.5]);
  await pick('Lamp');
  await tab.clickAt([15.5, 2, 4.5]);
  await pick('Valve');
  await tab.drag([14.5, 2, 17.5], [18.5, 2, 17.5]);
  await pick('Pump');
  await tab.clickAt([20.5, 0, 10.5]);
  await expectText(tab, 'Now click where the water comes out');
  await tab.clickAt([21.5, 2, 3.5]);
  await (await tab.page.waitForSelector('select[aria-label="Driven by"]'))!.select('Wheel 1');
  await eventually(() => bot.world.fixtures.slice(1)).toMatchObject([
    { kind: 'wheel', at: [14, 0, 10] },
    { kind: 'lamp', wheel: 'Wheel 1' },
    { kind: 'valve', at: [14, 2, 17], to: [18, 2, 17] },
    { kind: 'pump', at: [20, 0, 10], to: [21, 2, 3], wheel: 'Wheel 1' },
  ]);

  const glow = async () => {
    await tab.setDrawing(true);
    const { red } = await tab.colorAt([16, 5.4, 4.5]);
    await tab.setDrawing(false);
    return red;
  };
  const dark = await glow();
  await stepTogether(bot, [tab], 300);
  await expectInSync(tab, bot);
  expect(bot.world.flow('Pump 1')).toBeGreaterThan(0.5);
  await expectText(tab, `${Number((bot.world.wheel('Wheel 1')!.power / 1000).toPrecision(3))} kW`);
  await eventually(glow).toBeGreaterThan(dark + 50);

  await bot.configure({ speed: 1 });
  const angle = () => tab.ask(({ view }) => view.fixtureMeshes.meshOf('Wheel 1').children[0].rotation.x);
  await eventually(async () => Math.abs(await angle())).toBeGreaterThan(0.5);
});
