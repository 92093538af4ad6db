/** Makes the GPU and each worker fail in a real browser. */
import { readFile } from 'node:fs/promises';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { OLDEST_BROWSERS } from '../../packages/client/oldest-browsers.js';
import {
  box,
  eventually,
  expectInSync,
  expectText,
  isBlue,
  stepTogether,
  useHarness,
} from '../support/harness';
import { readColors } from '../support/picture';
import type { Tab } from '../support/tab';

const harness = useHarness();

const FEW_PIXELS = { viewport: { width: 900, height: 700 }, pixelRatio: 0.15 };
const BEFORE_THE_DAM = [16, 1, 20];

/** Opens a pond behind a dam, in a page that has run `sabotage` before its own scripts. */
async function visitPond(sabotage: () => void, quality?: string) {
  const { link, bot } = await harness.createWorld({ size: [32, 16, 32], terrain: 'empty' });
  await Promise.all([
    bot.edit({ tool: 'add', shape: box([0, 0, 0], [31, 0, 31]), color: '#d9c78f' }),
    bot.edit({ tool: 'add', shape: box([0, 1, 12], [31, 6, 12]), color: '#d9c78f' }),
    bot.edit({ tool: 'flood', shape: box([0, 1, 0], [31, 6, 11]) }),
  ]);
  const tab = await harness.visit('WebGPU', 'about:blank', FEW_PIXELS);
  await tab.page.evaluateOnNewDocument(sabotage);
  await tab.page.goto(quality ? link.replace('#', `?quality=${quality}#`) : link);
  return { tab, bot };
}

/** Waits until the world has loaded with this water engine and this mesher. */
function joinedIn(tab: Tab, water: string, mesher = 'worker') {
  return tab.until(
    ({ stage, view, replica, status }, water, mesher) =>
      stage?.graphics.mode.water === water &&
      stage.graphics.mode.mesher === mesher &&
      view !== null &&
      ['playing', 'awaitingRepair'].includes(replica.phase.kind) &&
      status.loading.value === null,
    water,
    mesher,
  );
}

const groundColor = async (tab: Tab) => (await readColors(tab, { ground: BEFORE_THE_DAM })).ground;
const workerOf = (tab: Tab, name: string) =>
  tab.page.workers().findLast((worker) => worker.url().includes(name));

test('wrong kernels, a water worker out of memory and a crashed mesher each say so, and the game goes on', async () => {
  const { tab, bot } = await visitPond(() => {
    const { createShaderModule } = GPUDevice.prototype;
    GPUDevice.prototype.createShaderModule = function ({ label, code }) {
      const broken = label === 'step-open' ? code.replace(/(fn main\(.*\{)[^]*/, '$1}') : code;
      return createShaderModule.call(this, { label, code: broken });
    };
  });
  await joinedIn(tab, 'worker');
  await expectText(tab, 'The GPU failed to compute the water');
  await tab.press('View');
  await expectText(tab, 'The GPU got the wrong hash');
  await tab.press('View');
  await stepTogether(bot, [tab], 5);
  await expectInSync(tab, bot);
  await tab.choose('OK');
  await eventually(() => tab.text()).not.toContain('The GPU failed');

  await workerOf(tab, 'engine').evaluate(() => void (Uint32Array.from = () => new Uint32Array(2 ** 40)));
  await joinedIn(tab, 'server');
  await expectText(tab, 'so the server now sends it');
  expect(isBlue(await groundColor(tab))).toBe(false);
  expect(
    await tab.ask((game, shape) => game.send({ tool: 'remove', shape }), box([0, 1, 12], [31, 6, 12])),
  ).toBe(true);
  await bot.step(120);
  await eventually(async () => isBlue(await groundColor(tab))).toBe(true);
  expect(await tab.ask(({ replica }) => replica.stats.snapshots.watch)).toBeGreaterThan(0);

  await bot.edit({ tool: 'drain', shape: box([0, 0, 0], [31, 15, 31]) });
  tab.expected = /The mesher crashed/;
  await workerOf(tab, 'mesher').evaluate(() => reportError(new Error('The mesher crashed.')));
  await bot.edit({ tool: 'add', shape: box([8, 1, 14], [24, 5, 28]), color: '#e02020' });
  await joinedIn(tab, 'server', 'page');
  await expectText(tab, 'The worker that prepares the ground failed');
  const { red, blue } = await groundColor(tab);
  expect(red).toBeGreaterThan(blue + 60);
});

test('a switch forces WebGL2 and is remembered, and an error on the GPU in mid-game falls back to it', async () => {
  const { tab, bot } = await visitPond(() => undefined);
  const flip = async () => {
    await tab.press('View');
    await tab.click('label::-p-text(Use WebGL2)');
  };
  await joinedIn(tab, 'gpu');
  await flip();
  await joinedIn(tab, 'worker');
  await tab.page.reload();
  await joinedIn(tab, 'worker');
  expect(await tab.ask(({ stage }) => stage.graphics.renderer.backend.isWebGLBackend)).toBe(true);
  await flip();
  await joinedIn(tab, 'gpu');
  expect(await tab.text()).not.toContain('failed');

  tab.expected = /destroyed|invalid/i;
  await tab.ask(({ replica }) => replica.world.water.resources.after.destroy());
  await bot.step(5);
  await joinedIn(tab, 'worker');
  await expectText(tab, 'WebGPU failed');
  await expectInSync(tab, bot);
});

test('an engine that keeps getting the water wrong is replaced', async () => {
  const { tab } = await visitPond(() => undefined);
  await joinedIn(tab, 'gpu');
  await tab.ask(({ replica }) => void (replica.world.water.hashTiles = async () => Uint32Array.of(0)));
  await joinedIn(tab, 'worker');
  await expectText(tab, 'The GPU failed to compute the water');
  expect(await tab.ask(({ replica }) => replica.stats.snapshots.repair)).toBeGreaterThan(10);
});

test('where no worker loads, the world is drawn and a file still becomes a world', async () => {
  const { tab } = await visitPond(() => {
    delete Navigator.prototype.gpu;
    globalThis.Worker = new Proxy(Worker, { construct: (Worker) => new Worker('assets/missing.js') });
  });
  tab.expected = /status of 404|MIME type/;
  await joinedIn(tab, 'server', 'page');
  const { pond, ground } = await readColors(tab, { pond: [16, 7, 6], ground: BEFORE_THE_DAM });
  expect(isBlue(pond)).toBe(true);
  expect(ground.red).toBeGreaterThan(ground.blue + 30);

  const data = Uint8Array.from({ length: 48 * 48 }, (_, i) => i % 48);
  await tab.drop({ name: 'ramp.png', bytes: encode({ width: 48, height: 48, channels: 1, data }) });
  await expectText(tab, 'The file reader failed');
  await Promise.all([tab.page.waitForNavigation(), tab.confirm('New world')]);
  await tab.page.waitForSelector('h1::-p-text(ramp)');
});

test('a device that is always lost is tried four times, and when WebGL2 fails too the page says why', async () => {
  const { tab } = await visitPond(() => {
    // Chrome before version 127 has no adapter info.
    delete GPUAdapter.prototype.info;
    globalThis.devices = 0;
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function () {
      const device = await requestDevice.call(this);
      globalThis.devices++;
      device.destroy();
      return device;
    };
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, `${source} nonsense`);
    };
  }, 'high');
  tab.expected = /INVALID_OPERATION/;
  await tab.page.waitForSelector('[role=alert]');
  expect(await tab.text()).toContain('This browser fails to draw the world. A shader did not compile.');
  expect(await tab.page.evaluate(() => globalThis.devices)).toBe(4);
  expect(await tab.ask(({ stage }) => stage.graphics.mode)).toMatchObject({ water: 'worker', plain: true });
});

test('a browser that is too old is told so, and the manual names the same browsers', async () => {
  const { tab } = await visitPond(() => delete Array.prototype.toSorted);
  const manual = await readFile('docs/players/browsers.md', 'utf8');
  const text = await tab.text();
  expect(text).toContain('This browser is too old');
  for (const { name, version } of OLDEST_BROWSERS) {
    expect(text).toContain(`${name} ${version}`);
    expect(manual).toMatch(new RegExp(`\\| ${name} +\\| ${version} `));
  }
});
