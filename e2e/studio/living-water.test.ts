import { expect, test } from 'vitest';
import {
  box,
  eventually,
  expectInSync,
  expectText,
  isBlue,
  stepTogether,
  useHarness,
  WIDE_VIEW,
} from '../support/harness';

const harness = useHarness();

/** Joins a world with a channel 12 wide and 4 deep that runs south, with a cave in its east bank. */
async function joinChannel(backend, options = {}) {
  const { link, bot } = await harness.createWorld({ size: [48, 32, 48], terrain: 'empty' });
  await Promise.all([
    bot.edit({ tool: 'add', shape: box([0, 0, 0], [47, 7, 47]), color: '#d9c78f' }),
    bot.edit({ tool: 'remove', shape: box([18, 4, 0], [29, 7, 47]) }),
    bot.edit({ tool: 'remove', shape: box([34, 1, 14], [44, 3, 30]) }),
  ]);
  const tab = await harness.join(backend, link, { ...WIDE_VIEW, ...options });
  await tab.lookAt([24, 4, 26], [24, 80, 56]);
  const fixture = (id) => bot.world.fixtures.find((each) => each.id === id);
  return { bot, tab, fixture };
}

test('a player places a spring, a gate, a boat and a sink, and operates them', async () => {
  const { bot, tab, fixture } = await joinChannel('WebGPU', { hasPointerLock: true });
  await tab.press('Place');
  for (const [kind, z] of [
    ['Gate', 24],
    ['Boat', 14],
    ['Sink', 42],
    ['Spring', 4],
  ]) {
    await tab.press(kind);
    await tab.clickAt([24.5, 4, z + 0.5]);
    await eventually(() => fixture(`${kind} 1`)).toBeDefined();
  }
  expect(fixture('Gate 1')).toMatchObject({
    box: [
      [18, 4, 24],
      [29, 7, 24],
    ],
    height: 4,
  });
  await tab.slide('Gives', 'ArrowRight', 6);
  await eventually(() => fixture('Spring 1').rate).toBe(50);

  await stepTogether(bot, [tab], 300);
  expect(bot.world.waterDepth(24, 4, 30)).toBe(0);
  expect(bot.world.boat('Boat 1').position[1]).toBeGreaterThan(5);
  await tab.press('Boat 1');
  await tab.choose('Get in');
  await tab.until(({ body }) => body.pose?.aboard);
  // The pin glides with the camera, so a pointer could miss it. The keyboard cannot.
  await (await tab.page.waitForSelector('button[aria-label="Gate 1"]')).press('Enter');
  await tab.choose('Open the gate');
  await eventually(() => fixture('Gate 1').height).toBe(0);
  await stepTogether(bot, [tab], 240);

  const [x, , z] = bot.world.boat('Boat 1').position;
  expect(z).toBeGreaterThan(25);
  await tab.until(
    ({ body: { pose } }, x, z) => Math.hypot(pose.position[0] - x, pose.position[2] - z) < 1,
    x,
    z,
  );
  expect(bot.world.ledger.taken).toBeGreaterThan(0);
  await tab.choose('Remove');
  await eventually(() => fixture('Gate 1')).toBeUndefined();
  await expectInSync(tab, bot);

  // A swell depends on the tick, which the GPU has to be told.
  await bot.configure({ sides: { north: 'sea', south: 'drain' }, seaLevel: 5, swell: { height: 0.5 } });
  await stepTogether(bot, [tab], 60);
  await expectInSync(tab, bot);
  expect(await tab.ask((game) => game.replica.stats.snapshots.repair)).toBe(0);
});

test('a storm is plotted over the last one, and saved as CSV', async () => {
  const { bot, tab } = await joinChannel('WebGL2', { undrawn: true });
  await bot.place({ id: 'Mouth', kind: 'gauge', at: [24, 4, 40] });
  await tab.press('Water');
  await tab.choose('Drain away');
  await tab.slide('Length', 'Home');
  for (const strength of ['End', 'PageDown']) {
    await tab.slide('Strength', strength);
    await tab.choose('Start storm');
    await tab.page.waitForSelector('::-p-text(Stop \\(5 s\\))');
    await stepTogether(bot, [tab], 300);
  }
  await tab.press('Mouth');
  await tab.page.waitForSelector('::-p-text(Last storm: peak)');

  await tab.page.evaluate(() => {
    URL.createObjectURL = (blob) => ((globalThis.saved = blob), 'blob:');
    HTMLAnchorElement.prototype.click = () => undefined;
  });
  await tab.choose('Save as CSV');
  const rows = (await tab.page.evaluate(() => globalThis.saved.text()))
    .split('\r\n')
    .map((row) => row.split(','));
  const { storm, lastStorm } = bot.world.gauge('Mouth');
  for (const [name, readings] of Object.entries({ storm, 'last storm': lastStorm })) {
    const saved = rows.filter(([run]) => run === name).map((row) => Number(row[3]));
    expect(saved).toEqual(readings.map(({ discharge }) => expect.closeTo(discharge, 2)));
    expect(saved).toHaveLength(10);
  }
  expect(lastStorm[4].discharge).toBeGreaterThan(storm[4].discharge);
  await expectInSync(tab, bot);
});

test('an old world takes real water in one click, and a player gives it a sea with a swell', async () => {
  const { bot, tab } = await joinChannel('WebGL2', { undrawn: true });
  await bot.configure({ inertia: 255, threshold: 32, fluidity: 600 });
  await tab.press('Water');
  await tab.choose('Use real water');
  await eventually(() => bot.world.settings).toMatchObject({ inertia: 256, threshold: 8, fluidity: 600 });
  expect(await tab.text()).not.toContain('Use real water');

  await tab.click('summary::-p-text(Each side)');
  await tab.page.select('select[aria-label="North side"]', 'sea');
  await tab.page.select('select[aria-label="South side"]', 'drain');
  await tab.slide('Swell', 'ArrowRight', 4);
  await eventually(() => bot.world.settings).toMatchObject({
    sides: { west: null, east: null, north: 'sea', south: 'drain' },
    seaLevel: 5,
    swell: { height: 0.5, period: 6 },
  });
  await expectText(tab, 'North: sea');
  await stepTogether(bot, [tab], 60);
  expect(bot.world.waterDepth(24, 4, 2)).toBeGreaterThan(0.3);
  await expectInSync(tab, bot);
  expect(await tab.ask((game) => game.replica.stats.snapshots.repair)).toBe(0);
});

test('the clock, the physics and the rain brush are shared', async () => {
  const { bot, tab } = await joinChannel('WebGL2', { undrawn: true });
  await tab.press('Step');
  await eventually(() => bot.world.tick).toBeGreaterThan(0);
  await tab.press('Pour');
  await tab.press('Rain');
  await tab.clickAt([24, 4, 24]);
  await eventually(() => bot.world.waterDepth(24, 4, 24)).toBeGreaterThan(0);
  expect(bot.world.waterDepth(0, 8, 0)).toBe(0);

  await tab.press('Water');
  await tab.click('summary::-p-text(Advanced)');
  await tab.slide('Tilt west–east', 'ArrowRight', 6);
  await tab.slide('Inertia', 'Home');
  await eventually(() => bot.world.settings).toMatchObject({
    inertia: 0,
    tilt: [expect.closeTo((6 * Math.PI) / 180, 3), 0],
  });
  await tab.choose('Dry the world');
  await tab.choose('Take all the water');
  await eventually(() => bot.world.waterVolume()).toBe(0);

  await tab.press('View');
  await tab.slide('Hour', 'ArrowRight', 3);
  await tab.slide('A day takes', 'End');
  await eventually(() => bot.world.settings).toMatchObject({ hour: expect.closeTo(14.5), dayLength: 60 });

  await tab.press('Play');
  await tab.page.select('select[aria-label=Speed]', '8');
  await eventually(() => bot.world.settings.speed).toBe(8);
});

test.each(['WebGPU', 'WebGL2'])(
  'on %s the probe, the map and the cut-away show what is there',
  async (backend) => {
    const { bot, tab } = await joinChannel(backend);
    await bot.edit({ tool: 'flood', shape: box([18, 4, 0], [29, 5, 47]) });
    await bot.edit({ tool: 'flood', shape: box([34, 1, 14], [44, 2, 30]) });
    await expectInSync(tab, bot);
    await tab.press('Measure');
    await tab.page.mouse.move(...(await tab.locate([24, 4, 20])));
    await eventually(() => tab.text()).toMatch(
      /Ground\s+4 m\s+Filled by\s+4 m\s+Depth\s+2 m\s+Speed\s+0 m\/s/,
    );

    const CAVE = [39, 3, 22];
    await tab.drawn();
    expect(isBlue(await tab.colorAt(CAVE))).toBe(false);
    await tab.press('View');
    await tab.slide('Cut away', 'Home');
    await tab.slide('Cut away', 'ArrowRight', 3);
    await tab.until(({ view }) => view.voxels.height === 4);
    await tab.drawn();
    expect([isBlue(await tab.colorAt(CAVE)), isBlue(await tab.colorAt([8, 4, 22]))]).toEqual([true, false]);

    await tab.press('Map');
    await tab.drawn();
    const BANK = [12, 0, 24];
    const plain = await tab.colorAt(BANK);
    expect([isBlue(await tab.colorAt([24, 0, 12])), isBlue(plain)]).toEqual([true, false]);
    await tab.clickAt(BANK);
    await tab.page.waitForSelector('::-p-text(drains to the spot)');
    await tab.drawn();
    expect((await tab.colorAt([12, 0, 26])).green).toBeLessThan(plain.green - 15);
  },
);

test('the gallery starts a world with a share link of its own', async () => {
  const { tab } = await joinChannel('WebGL2');
  const before = tab.page.url();
  await tab.click('a[aria-label="Home page"]');
  await tab.page.waitForSelector('.home');
  await tab.page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
  await tab.choose('Empty world');
  await tab.until((game) => game.status.spec.value?.size[0] > 48);
  expect(tab.page.url()).not.toBe(before);
});
