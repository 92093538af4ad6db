import { expect, test } from 'vitest';
import {
  box,
  eventually,
  expectInSync,
  expectText,
  stepTogether,
  useHarness,
  WIDE_VIEW,
} from '../support/harness';

const harness = useHarness();

test('one choice in each of two gates makes a lock, and a gate can follow a gauge instead', async () => {
  const { link, bot } = await harness.createWorld({ size: [32, 16, 32], terrain: 'empty' });
  await bot.configure({ speed: 0 });
  await Promise.all([
    bot.edit({ tool: 'add', shape: box([0, 0, 0], [31, 6, 31]), color: '#d9c78f' }),
    bot.edit({ tool: 'remove', shape: box([14, 1, 0], [18, 6, 31]) }),
    bot.edit({ tool: 'flood', shape: box([14, 1, 0], [18, 3, 31]) }),
    bot.place({ id: 'Upper', kind: 'gate', ...box([14, 1, 12], [18, 6, 12]) }),
    bot.place({ id: 'Lower', kind: 'gate', ...box([14, 1, 19], [18, 6, 19]) }),
    bot.edit({ tool: 'flood', shape: box([14, 4, 0], [18, 4, 11]) }),
    bot.place({ id: 'Boat', kind: 'boat', at: [16, 5, 9], course: 'south' }),
    bot.place({ id: 'Pond', kind: 'gauge', at: [15, 1, 28] }),
  ]);
  const tab = await harness.join('WebGL2', link, { ...WIDE_VIEW, undrawn: true });
  await tab.lookAt([16, 4, 16], [50, 40, 30]);
  const gate = (id) => bot.world.fixtures.find((each) => each.id === id);

  for (const id of ['Upper', 'Lower']) {
    await tab.press(id);
    await tab.choose('Boats');
    await eventually(() => gate(id).rule).toEqual({ follows: 'boat' });
  }
  await stepTogether(bot, [tab], 20);
  await expectText(tab, 'Upper, evens out the water');
  await expectText(tab, 'Lower, waits for a boat');
  await stepTogether(bot, [tab], 900);
  expect(bot.world.boat('Boat').position[2]).toBeGreaterThan(22);

  await tab.choose('Gauge');
  await tab.slide('Level', 'End');
  await tab.choose('is under');
  await tab.slide('Speed', 'End');
  await eventually(() => gate('Lower')).toMatchObject({
    rule: { follows: 'gauge', gauge: 'Pond', opens: 'under', level: 9 },
    layersPerSecond: 0,
  });
  await stepTogether(bot, [tab], 5);
  expect(gate('Lower').height).toBe(0);
  await expectText(tab, 'Lower, waits for Pond to rise');
  await expectInSync(tab, bot);
  expect(await tab.ask((game) => game.replica.stats.snapshots.repair)).toBe(0);
});
