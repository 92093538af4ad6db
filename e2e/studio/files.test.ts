import { decode, encode } from 'fast-png';
import { connect } from 'spillway';
import { expect, test } from 'vitest';
import { PLAIN_HOST } from '../support/browser';
import { box, eventually, expectText, useHarness, WIDE_VIEW } from '../support/harness';

const harness = useHarness();

async function joinWorld(backend = 'WebGL2') {
  const { link, bot } = await harness.createWorld({ size: [48, 32, 48], terrain: 'empty', name: 'Мой мир' });
  const tab = await harness.join(backend, link, WIDE_VIEW);
  await tab.lookAt([24, 0, 28], [24, 95, 40]);
  await tab.page.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      globalThis.saved = { name: this.download, href: this.href };
    };
  });
  return { bot, tab };
}

async function saveAs(tab, label) {
  await tab.page.evaluate(() => (globalThis.saved = null));
  await tab.choose(label);
  await tab.page.waitForFunction(() => globalThis.saved);
  return tab.page.evaluate(async () => ({
    name: globalThis.saved.name,
    bytes: [...new Uint8Array(await (await fetch(globalThis.saved.href)).arrayBuffer())],
  }));
}

test('what is saved as .vox comes back as a stamp, and a file that is cut short says so', async () => {
  const { bot, tab } = await joinWorld();
  tab.expected = /status of 400/;
  await tab.press('Files');
  await tab.choose('MagicaVoxel');
  await eventually(() => tab.text()).toMatch(/nothing to export/i);

  await bot.edit({ tool: 'add', shape: box([2, 0, 2], [6, 2, 4]), color: '#cc3333' });
  const file = await saveAs(tab, 'MagicaVoxel');
  expect(file.name).toBe('Мой мир.vox');
  await tab.drop({ name: 'HALF.VOX', bytes: file.bytes.slice(0, 70) });
  await tab.page.waitForSelector('dialog [role=alert]::-p-text(HALF.VOX)');
  await tab.page.keyboard.press('Escape');
  await tab.page.waitForSelector('dialog', { hidden: true });

  await tab.drop(file);
  await tab.confirm('Place here');
  await tab.page.waitForSelector('::-p-text(Click to put it down)');
  await tab.clickAt([24.5, 0, 20.5]);
  await eventually(() => bot.world.voxel(22, 2, 19)).toBe('#cc3333');
  expect(bot.world.voxel(21, 2, 19)).toBeNull();
});

test('a heightmap is cropped and flooded in the preview, and becomes a world', async () => {
  const { tab } = await joinWorld();
  const data = Uint16Array.from({ length: 128 * 64 }, (_, i) => 30000 + (i % 128));
  await tab.drop({
    name: 'ramp.PNG',
    bytes: encode({ width: 128, height: 64, channels: 1, depth: 16, data }),
  });
  const { x, y, width, height } = await (await tab.page.waitForSelector('dialog canvas')).boundingBox();
  await tab.page.mouse.move(x + width / 2, y + 0.1);
  await tab.page.mouse.down();
  await tab.page.mouse.move(x + width + 20, y + height + 20);
  await tab.page.mouse.up();
  await tab.slide('Sea level', 'End');
  await tab.slide('Sea level', 'ArrowLeft', 30);
  await tab.confirm('New world');
  await tab.until(({ status }) => status.name === 'ramp');

  const visitor = await connect(tab.page.url().replace(PLAIN_HOST, 'localhost'));
  const { size, settings } = visitor.world;
  const depths = [2, 60].map((column) => visitor.world.waterDepth(column, size[1] - 1, 30));
  await visitor.close();
  expect([size[0], size[2], settings.edges]).toEqual([64, 64, 'sea']);
  expect(depths.map((depth) => depth > 0)).toEqual([true, false]);
});

test('a tile that was saved as 803.png gets its scale from its address', async () => {
  const tab = await harness.visit('WebGL2', harness.home(), WIDE_VIEW);
  await tab.page.waitForSelector('button');
  const data = Uint8Array.from({ length: 3 * 64 * 64 }, (_, i) => [131, Math.floor(i / 192), 0][i % 3]);
  await tab.drop({ name: '803.png', bytes: encode({ width: 64, height: 64, channels: 3, data }) });
  await expectText(tab, 'no true scale');
  await tab.page.type('dialog input[type=text]', 'https://tiles.example/11/385/803.png?key=1\n');
  await expectText(tab, '64 × 64 columns of 247 m');
  await tab.confirm('New world');
  await tab.setDrawing(false);
  await tab.loaded();
  expect(await tab.ask(({ replica }) => replica.world.spec.scale.metresPerColumn)).toBeCloseTo(247, 0);
});

test('tiles that are dropped together are joined, and the dialog says what was guessed', async () => {
  const { link } = await harness.createWorld({ size: [16, 16, 16], terrain: 'empty' });
  const tab = await harness.join('WebGL2', link, { ...WIDE_VIEW, undrawn: true });
  const tile = (name, x) => {
    const heights = Array.from({ length: 32 * 32 }, (_, i) => (i === 5 ? 32767 : 200 + x + (i % 32)));
    const header = `ncols 32 nrows 32 xllcorner ${420_000 + 5 * x} yllcorner 310000 cellsize 5`;
    return { name, bytes: Buffer.from(`${header}\n${heights.join(' ')}`) };
  };
  await tab.drop(tile('Долина.asc', 0), tile('east.asc', 32));
  const note = await tab.page.waitForSelector('dialog [role=note]');
  expect(await note.evaluate((element) => element.textContent)).toMatch(
    /Joined 2 tiles.*taken as metres.*2 impossible heights: 32767 m/,
  );
  await tab.confirm('New world');
  await tab.until(({ status }) => status.name === 'Долина');
  const visitor = await connect(tab.page.url().replace(PLAIN_HOST, 'localhost'));
  const { size, scale } = visitor.world;
  await visitor.close();
  expect([size[0], size[2], scale.metresPerColumn]).toEqual([64, 32, 5]);
});

test.each(['WebGPU', 'WebGL2'])('on %s a picture shows the world', async (backend) => {
  const { bot, tab } = await joinWorld(backend);
  await bot.edit({ tool: 'add', shape: box([10, 0, 10], [37, 2, 37]), color: '#cc3333' });
  await tab.until(({ replica }) => replica.world.palette.entries.length > 0);
  await tab.drawn();
  await tab.press('Files');
  const { data, width, height, channels } = decode(Uint8Array.from((await saveAs(tab, 'Picture')).bytes));
  const [red, green] = data.subarray(((height >> 1) * width + (width >> 1)) * channels);
  expect(red).toBeGreaterThan(green + 80);
});
