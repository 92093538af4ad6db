import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { box, eventually, useHarness } from '../support/harness';
import { joinLawn, lawn } from '../support/lawn';
import {
  hardToPress,
  isUncovered,
  reachWorld,
  type ScreenName,
  SCREENS,
  untilFramed,
  useScreen,
} from '../support/screen';
import type { Tab } from '../support/tab';

const harness = useHarness();

const FEW_PIXELS = { viewport: { width: 900, height: 560 }, pixelRatio: 0.1 };
const ALL_SCREENS = Object.keys(SCREENS) as ScreenName[];
const SMALLEST: ScreenName[] = ['small phone', 'small phone on its side'];

const pin = (id: string) => `.pin[aria-label="${id}"]`;
const card = (name: string) => `section[aria-label="${name}"]`;

/** Switches to a screen, and frames the world as it is first shown there. */
async function showOn(tab: Tab, screen: ScreenName) {
  await useScreen(tab, screen);
  await tab.until(({ rig }) => Math.abs(rig.eye.aspect - innerWidth / innerHeight) < 1e-6);
  await tab.ask(({ rig }) => rig.frame());
  await untilFramed(tab);
}

async function openPanel(tab: Tab, name: string) {
  if (await (await tab.page.$('.menu-button')).isVisible()) await tab.press('Menu');
  await tab.press(name);
  await tab.page.waitForSelector(card(name));
}

/** A few points that a fingertip covers. */
const fingertip = ([x, y]: number[]) => [
  [x, y],
  [x - 12, y],
  [x + 12, y],
  [x, y - 12],
  [x, y + 12],
];

test.each([
  ['valley', [], [[64, 16, 55]]],
  ['canal', ['Upper gate', 'Lower gate', 'Boat'], []],
  ['caves', ['Sluice'], []],
  ['fountains', ['Stop', 'Slide', 'Follow'], []],
])('what the hint of the %s asks for can be pressed on every screen', async (terrain, pins, ground) => {
  const { link } = await harness.createWorld({
    terrain,
    ...(terrain === 'valley' && { size: [128, 64, 128] }),
  });
  const tab = await harness.join('WebGL2', link, FEW_PIXELS);
  for (const screen of ALL_SCREENS) {
    await showOn(tab, screen);
    expect(await isUncovered(tab, '.card'), screen).toBe(true);
    for (const id of pins) expect(await isUncovered(tab, pin(id)), `${id}, ${screen}`).toBe(true);
    for (const point of ground)
      expect(await reachWorld(tab, fingertip(await tab.locate(point))), screen).not.toContain(false);
  }
});

test('on a planet the panel leaves the globe in sight, and a tool acts where the sea is pointed at', async () => {
  const { link, bot } = await harness.createWorld({ terrain: 'ocean', planet: { side: 32 } });
  const tab = await harness.join('WebGL2', link, FEW_PIXELS);
  await openPanel(tab, 'Planet');
  for (const screen of ALL_SCREENS) {
    await showOn(tab, screen);
    const rim = await tab.ask(({ rig: { camera, grid } }) =>
      [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].map(([x, y]) =>
        camera.up
          .clone()
          .set(x, y, 0)
          .setLength(grid.globe.radius)
          .applyQuaternion(camera.quaternion)
          .toArray(),
      ),
    );
    const points = await Promise.all(rim.map((point) => tab.locate(point)));
    expect(await reachWorld(tab, points), screen).not.toContain(false);
    expect(await isUncovered(tab, 'button::-p-text(Stop the spin)'), screen).toBe(true);
  }
  // The view glides into a new clear area, unless the player has asked for less motion.
  const glides = () =>
    tab.ask(({ rig }) => {
      const { clearArea } = rig;
      rig.clearArea = { x: 0, y: 0, width: 50, height: 50 };
      rig.update(1);
      const isStillMoving = rig.update(1);
      rig.clearArea = clearArea;
      return isStillMoving;
    });
  expect(await glides()).toBe(true);
  await tab.page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await eventually(glides).toBe(false);
  await showOn(tab, 'small phone');
  expect(await hardToPress(tab, card('Planet'))).toEqual([]);

  // The sea is raised, so that its level at the start would give the wrong column.
  const [x, bed, z] = bot.world.cellAt(22, 65);
  const level = (await tab.ask(({ status }) => status.spec.value.planet.seaLevel)) + 12;
  await bot.edit({ tool: 'flood', shape: box([0, 0, 0], [95, level - 1, 63]) });
  await showOn(tab, 'laptop');
  await tab.press('Measure');
  await tab.page.waitForSelector(card('Measure'));
  await untilFramed(tab);
  const surface = await tab.ask(({ rig }, point) => rig.space.toDrawn(point), [x + 0.5, level, z + 0.5]);
  const pointer = await tab.locate(surface);
  await eventually(async () => {
    await tab.page.mouse.move(...pointer);
    return tab.ask(({ tools }) => tools.aim.value?.air);
  }).toEqual([x, bed, z]);
});

test('a pin hides behind a hill, and leaves the ground to Measure', async () => {
  const { bot, tab } = await joinLawn(harness, FEW_PIXELS);
  await bot.edit({ tool: 'place', id: 'Spring', fixture: { kind: 'spring', at: [24, 4, 20], rate: 0 } });
  await tab.lookAt([24, 4, 24], [24, 30, 80]);
  const { x, y, width, height } = await (await tab.page.waitForSelector(pin('Spring'))).boundingBox();
  await tab.press('Measure');
  await tab.page.waitForSelector(pin('Spring'), { hidden: true });
  await tab.page.mouse.click(x + width / 2, y + height / 2);
  await tab.until(({ viewState }) => viewState.spot.value !== null);

  await tab.press('Look');
  await tab.page.waitForSelector(pin('Spring'));
  await bot.edit({ tool: 'add', shape: box([10, 4, 24], [38, 20, 26]), color: '#888888' });
  await tab.page.waitForSelector(pin('Spring'), { hidden: true });
  await tab.press('Map');
  await tab.page.waitForSelector(pin('Spring'), { visible: true });
});

test('a short screen shows the map’s legend, the measurements and a gauge’s results together', async () => {
  const { bot, tab } = await joinLawn(harness, { ...FEW_PIXELS, pixelRatio: 1 });
  await bot.edit({ tool: 'place', id: 'Gauge', fixture: { kind: 'gauge', at: [24, 4, 24], reach: 4 } });
  // Two storms, and an axis that ends at a long label: 120 s, or 2 min.
  for (const ticks of [60, 3600]) {
    await bot.edit({ tool: 'storm', rain: 1, ticks: 30 });
    await bot.step(ticks);
  }
  await tab.press('Map');
  await tab.press('Measure');
  await tab.drawn();
  await tab.press('Gauge');
  await tab.clickAt(lawn(24, 30));
  for (const text of [
    'Last storm',
    'Save as CSV',
    'h_OQ',
    'drains to the spot',
    'from there to',
    'shallow water',
  ])
    expect(await isUncovered(tab, `.card ::-p-text(${text})`), text).toBe(true);

  const isDrawnAt = (fromRight: number) =>
    tab.page.$eval(
      '.chart canvas',
      (canvas, fromRight) =>
        canvas
          .getContext('2d')
          .getImageData(canvas.width - fromRight, 0, 2, canvas.height)
          .data.some(Boolean),
      fromRight,
    );
  await eventually(() => isDrawnAt(10)).toBe(true);
  expect(await isDrawnAt(2)).toBe(false);
});

test('on a phone every control is large enough, and a panel leaves room for the world', async () => {
  const { bot, tab } = await joinLawn(harness, FEW_PIXELS);
  await bot.edit({ tool: 'place', id: 'Boat', fixture: { kind: 'boat', at: [24, 4, 24], course: 'drift' } });
  // Buttons are pressed from inside the page, because a real press waits for several rendered frames.
  const press = (selector: string) => tab.page.$eval(selector, (button) => button.click());
  for (const screen of SMALLEST) {
    await showOn(tab, screen);
    expect(await hardToPress(tab, '#ui'), screen).toEqual([]);
    for (const tool of await tab.page.$$eval('.tools button', (all) => all.map((each) => each.ariaLabel))) {
      await press(`.tools [aria-label=${tool}]`);
      expect(await hardToPress(tab, '.dock'), `${tool}, ${screen}`).toEqual([]);
    }
    await press('[aria-label=Build]');
    await press('[aria-label=Menu]');
    expect(await hardToPress(tab, 'nav'), screen).toEqual([]);
    for (const name of ['Water', 'View', 'Files', 'People', 'Share', 'Chat', 'Keys', 'Owner']) {
      await press(`nav [aria-label=${name}]`);
      expect(await hardToPress(tab, card(name)), screen).toEqual([]);
    }
    for (const section of ['Players', 'Groups', 'Checkpoints', 'Rules']) {
      await press(`button::-p-text(${section})`);
      expect(await hardToPress(tab, card('Owner')), screen).toEqual([]);
    }
    await untilFramed(tab);
    expect((await (await tab.page.$('.cards')).boundingBox()).height, screen).toBeGreaterThan(270);
    expect(await reachWorld(tab, [await tab.locate(lawn(24, 36))]), screen).toEqual([true]);
    await press('[aria-label="Close Owner"]');
    for (const [name, opener] of [
      ['Palette', '[aria-label=Palette]'],
      ['Boat', pin('Boat')],
    ]) {
      await press(opener);
      expect(await hardToPress(tab, card(name)), screen).toEqual([]);
      await press(`${card(name)} [aria-label=Close]`);
    }
  }

  await tab.page.goto(harness.home());
  for (const screen of SMALLEST) {
    await useScreen(tab, screen);
    expect(await hardToPress(tab, '.home'), screen).toEqual([]);
  }
});

test('with no keyboard a player gets off a boat, stops flying, and places a file on clear ground', async () => {
  const { bot, tab } = await joinLawn(harness, FEW_PIXELS);
  await bot.edit({ tool: 'place', id: 'Boat', fixture: { kind: 'boat', at: [24, 4, 24], course: 'drift' } });
  await showOn(tab, 'small phone');
  await tab.press('Boat');
  await tab.choose('Get in');
  await tab.until(({ boating }) => boating.crews.value.length > 0);
  expect(await hardToPress(tab, '.notices')).toEqual([]);
  await tab.choose('Get off');
  await tab.until(({ boating }) => boating.crews.value.length === 0);
  await openPanel(tab, 'View');
  await (await tab.page.$('label::-p-text(Fly)')).click();
  await tab.press('Close View');
  expect(await hardToPress(tab, '.notices')).toEqual([]);
  await tab.choose('Stop flying');
  expect(await tab.ask(({ viewState }) => [viewState.aboard.value, viewState.flying.value])).toEqual([
    null,
    false,
  ]);

  await openPanel(tab, 'Files');
  // The panel has moved the world up, but a saved picture has it in the middle.
  await tab.lookAt([24, 4, 24], [24, 180, 40]);
  await untilFramed(tab);
  const png = await tab.ask(async (game) => [
    ...new Uint8Array(await (await game.takePicture()).arrayBuffer()),
  ]);
  const { data, width, height, channels } = decode(Uint8Array.from(png));
  const isLawnAt = (share: number) => {
    const [, green, blue] = data.subarray((Math.floor(share * height) * width + (width >> 1)) * channels);
    return green > blue + 20;
  };
  expect([0.25, 0.4, 0.6].map(isLawnAt)).toEqual([false, true, true]);

  await tab.page.$eval('input[type=file]', (input) => {
    const transfer = new DataTransfer();
    const grid = 'ncols 16\nnrows 16\nxllcorner 0\nyllcorner 0\ncellsize 1\n' + '1 2 '.repeat(128);
    transfer.items.add(new File([grid], 'ridges.asc'));
    input.files = transfer.files;
    input.dispatchEvent(new Event('change', { bubbles: true }));
  });
  await tab.page.waitForSelector('dialog canvas');
  expect(await hardToPress(tab, 'dialog')).toEqual([]);
  await tab.confirm('Place here');
  await tab.page.waitForSelector('dialog', { hidden: true });
  expect(await tab.page.$(card('Files'))).toBeNull();
  expect(await isUncovered(tab, '.options [aria-label=Cancel]')).toBe(true);
});
