import { expect, test } from 'vitest';
import { box, eventually, expectInSync, isBlue, stepTogether, useHarness } from '../support/harness';
import { untilFramed } from '../support/screen';

const harness = useHarness();

/** A lake in the north, a dam across the middle, and in the south a valley with a cave in its bank. */
async function createDammedLake() {
  const { link, bot } = await harness.createWorld({ size: [64, 32, 64], terrain: 'empty' });
  await Promise.all([
    bot.edit({ tool: 'add', shape: box([0, 0, 0], [63, 1, 63]), color: '#d9c78f' }),
    bot.edit({ tool: 'add', shape: box([0, 2, 28], [63, 12, 30]), color: '#c9c6bd' }),
    bot.edit({ tool: 'add', shape: box([0, 2, 31], [15, 12, 63]), color: '#7fae4e' }),
    bot.edit({ tool: 'remove', shape: box([4, 2, 40], [15, 6, 46]) }),
    bot.edit({ tool: 'flood', shape: box([0, 2, 0], [63, 10, 27]) }),
  ]);
  return { link, bot };
}

const snapshotsOf = (tab) => tab.ask((game) => game.replica.stats.snapshots);
const VALLEY = [48, 2, 42];
/** The flood is calm here, and has no foam to hide its colour. */
const BACKWATER = [20, 2, 55];

test('one browser digs through the dam, and both compute the same flood', async () => {
  const { link, bot } = await createDammedLake();
  const [gpu, plain] = [await harness.join('WebGPU', link), await harness.join('WebGL2', link)];
  const volume = bot.world.waterVolume();
  for (const tab of [gpu, plain]) expect(isBlue(await tab.colorAt(BACKWATER))).toBe(false);

  await gpu.press('Dig');
  await gpu.clickAt([36, 5, 31]);
  await eventually(() => bot.world.voxel(36, 5, 28)).toBeNull();
  await stepTogether(bot, [gpu, plain], 60);
  await gpu.until(async ({ replica }) => {
    const { gpu, ring } = replica.world.water;
    return new Int32Array(await gpu.read(ring.buffer)).some((word) => word !== 0);
  });
  await stepTogether(bot, [gpu, plain], 330);

  expect(bot.world.waterDepth(5, 3, 43)).toBeGreaterThan(1);
  expect(bot.world.waterVolume()).toBe(volume);
  for (const tab of [gpu, plain]) {
    await expectInSync(tab, bot);
    expect(await snapshotsOf(tab)).toMatchObject({ join: 1, repair: 0, watch: 0 });
    await tab.settled();
    expect(isBlue(await tab.colorAt(BACKWATER))).toBe(true);
  }

  const stepsInWorker = (tab) => tab.page.workers().some((worker) => worker.url().includes('engine'));
  expect([gpu, plain].map(stepsInWorker)).toEqual([false, true]);
  expect(await plain.page.evaluate(() => isSecureContext)).toBe(false);
  expect(await plain.text()).toContain('No WebGPU here');
  expect(await gpu.text()).not.toContain('No WebGPU here');
});

test.each(['WebGPU', 'WebGL2'])(
  'at high quality %s draws deep water bluer than shallow, and shadows',
  async (backend) => {
    const { link, bot } = await createDammedLake();
    await bot.edit({ tool: 'add', shape: box([40, 2, 0], [63, 9, 27]), color: '#d9c78f' });
    await bot.edit({ tool: 'drain', shape: box([0, 11, 0], [63, 31, 27]) });
    const tab = await harness.join(backend, link, { quality: 'high' });
    const [deep, shallow] = [await tab.colorAt([20, 11, 14]), await tab.colorAt([52, 11, 14])];
    expect(isBlue(deep)).toBe(true);
    expect(deep.red).toBeLessThan(shallow.red - 30);
    expect((await tab.colorAt([18, 2, 50])).red).toBeLessThan((await tab.colorAt(VALLEY)).red - 30);
  },
);

test('water that is corrupted on the GPU shows in the picture, and one snapshot repairs it', async () => {
  const { link, bot } = await createDammedLake();
  const tab = await harness.join('WebGPU', link);
  await tab.ask(({ replica, view }) => {
    // The request for a repair is held back, so that there is time to look.
    const send = replica.send.bind(replica);
    replica.send = (message) =>
      message[0] === 3 ? (globalThis.requestRepair = () => send(message)) : send(message);
    const { grid, water } = replica.world;
    for (let z = 36; z < 52; z++) {
      const row = new Int32Array(20).fill(3 << 16);
      water.gpu.device.queue.writeBuffer(water.resources.state, 4 * grid.columnAt(40, z), row);
    }
    view.animator.dirty = true;
  });
  await tab.settled();
  expect(isBlue(await tab.colorAt(VALLEY))).toBe(true);

  await tab.until(() => globalThis.requestRepair !== undefined);
  await tab.ask(() => globalThis.requestRepair());
  await tab.until(({ replica }) => replica.stats.snapshots.repair > 0);
  await stepTogether(bot, [tab], 1);
  await expectInSync(tab, bot);
  await tab.settled();
  expect(isBlue(await tab.colorAt(VALLEY))).toBe(false);
  expect(await snapshotsOf(tab)).toMatchObject({ repair: 1 });
});

test.each(['WebGPU', 'WebGL2'])('a page on %s that loses its GPU comes back by itself', async (backend) => {
  const { link, bot } = await createDammedLake();
  const tab = await harness.join(backend, link);
  await tab.ask((game) => {
    const { device, gl } = game.stage.graphics.renderer.backend;
    if (device) device.destroy();
    else gl.getExtension('WEBGL_lose_context').loseContext();
  });
  await bot.edit({ tool: 'remove', shape: { sphere: [36, 5, 29], radius: 6 } });
  await tab.until(({ replica }) => replica.stats.snapshots.join === 2);
  await stepTogether(bot, [tab], 300);
  await expectInSync(tab, bot);
  await tab.settled();
  expect(isBlue(await tab.colorAt(BACKWATER))).toBe(true);
  expect(await snapshotsOf(tab)).toMatchObject({ repair: 0 });
});

test('an edit made while the server is down shows at once, and is stored when it is back', async () => {
  const { link, bot } = await createDammedLake();
  const tab = await harness.join('WebGL2', link);
  await tab.press('Build');
  await tab.press('Blue');

  await harness.restartServer(async () => {
    await tab.page.waitForSelector('::-p-text(Reconnecting)');
    await tab.clickAt(VALLEY);
    await tab.page.mouse.move(0, 0);
    await eventually(async () => isBlue(await tab.colorAt([48, 8, 42]))).toBe(true);
  });

  await eventually(() => bot.world.voxel(48, 5, 42)).toBe('#4f7fc4');
  expect(bot.world.waterDepth(30, 5, 10)).toBe(9);
  await expectInSync(tab, bot);
});

test('players see each other by name, as text, where they point', async () => {
  const { link } = await createDammedLake();
  const [first, second] = [await harness.join('WebGL2', link), await harness.join('WebGL2', link)];
  await first.press('People');
  await first.page.locator('label::-p-text(Your name) input').fill('<b>Ада</b>');
  await first.page.keyboard.press('Enter');
  await untilFramed(first);
  await first.page.mouse.move(...(await first.locate([24, 2, 45])));

  const tag = await second.page.waitForSelector('.tag::-p-text(<b>Ада</b>)');
  // The new name can arrive before the new position.
  await eventually(async () => {
    const [x] = await second.locate([24, 2, 45]);
    const { x: left, width } = await tag.boundingBox();
    return Math.abs(left + width / 2 - x);
  }).toBeLessThan(25);

  expect(await first.page.$('.tag::-p-text(Ада)')).toBeNull();
  await first.page.reload();
  await first.until((game) => game.status.players.value.some(({ name }) => name === '<b>Ада</b>'));
});

test('a share link that is cut short says what is wrong', async () => {
  const { link } = await harness.createWorld({ size: [16, 16, 16], terrain: 'empty' });
  const cut = await harness.visit('WebGL2', link.slice(0, -2));
  cut.expected = /status of 404/;
  await cut.page.waitForSelector('[role=alert]');
  expect(await cut.text()).toContain('not all of it was copied');
});
