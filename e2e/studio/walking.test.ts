import { expect, test } from 'vitest';
import { box, useHarness } from '../support/harness';
import type { Tab } from '../support/tab';

const harness = useHarness();

const VIEW = { viewport: { width: 900, height: 700 }, pixelRatio: 0.2, undrawn: true } as const;

/** A channel that runs east between banks 4 high, from a reservoir behind a wall at x = 12. */
async function createChannel() {
  const { link, bot } = await harness.createWorld({ size: [64, 16, 24], terrain: 'empty' });
  const add = (low, high) => bot.edit({ tool: 'add', shape: box(low, high), color: '#7fae4e' });
  await Promise.all([
    add([0, 0, 0], [63, 3, 23]),
    add([0, 4, 0], [12, 9, 23]),
    bot.edit({ tool: 'remove', shape: box([13, 1, 10], [63, 3, 14]) }),
    bot.edit({ tool: 'remove', shape: box([1, 1, 1], [11, 9, 22]) }),
    bot.edit({ tool: 'flood', shape: box([1, 1, 1], [11, 5, 22]) }),
    // The flood goes on for as long as a slow machine needs.
    bot.place({ kind: 'spring', at: [4, 1, 12], rate: 30 }),
    bot.configure({ edges: 'drain' }),
  ]);
  return { link, bot };
}

const positionOf = (tab: Tab) => tab.ask(({ body }) => body.pose.position);

/** Presses a key between two frames, and returns how far the camera has moved in the next one. */
function movedInNextFrame(tab: Tab, code: string): Promise<number> {
  return tab.ask(async ({ rig, stage }, code) => {
    const before = rig.camera.position.clone();
    dispatchEvent(new KeyboardEvent('keydown', { code, key: code.at(-1) }));
    const { framesDrawn } = stage;
    stage.invalidate();
    while (stage.framesDrawn === framesDrawn) await new Promise(requestAnimationFrame);
    dispatchEvent(new KeyboardEvent('keyup', { code, key: code.at(-1) }));
    return rig.camera.position.distanceTo(before);
  }, code);
}

test('a player drops in, is swept off by a flood, walks and digs with the server down, and comes out', async () => {
  const { link, bot } = await createChannel();
  const tab = await harness.join('WebGL2', link, { ...VIEW, hasPointerLock: true });
  const { page } = tab;
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);

  // The usual camera does not stay in rock either.
  await tab.lookAt([40, 4, 12], [30, 3.5, 4]);
  expect(await tab.ask(({ rig }) => rig.camera.position.y)).toBeGreaterThan(4.3);

  await tab.lookAt([20, 1, 12.5], [14, 30, 12.5]);
  await page.mouse.move(...(await tab.locate([20.5, 1, 12.5])));
  await page.keyboard.press('j');
  await tab.until(({ body, rig }) => body.pose && rig.camera.position.y < 3);
  expect((await positionOf(tab)).map(Math.fround)).toEqual([20.5, 1, 12.5]);

  await bot.edit({ tool: 'remove', shape: box([12, 1, 10], [12, 9, 14]) });
  await bot.configure({ speed: 1 });
  await tab.until(({ body }) => body.isSwept && body.pose.position[0] > 26);
  await bot.configure({ speed: 0 });
  await bot.edit({ tool: 'drain', shape: box([13, 4, 0], [63, 15, 23]) });
  await bot.edit({ tool: 'flood', shape: box([13, 1, 10], [63, 3, 14]) });
  await tab.until(({ body }) => body.wetness === 'swimming' && !body.isSwept);
  // Nobody floats on water that is cut away.
  await tab.ask(({ viewState }) => (viewState.cut.value = 3));
  await tab.until(({ body }) => body.pose.position[1] < 2);
  await tab.ask(({ viewState }) => (viewState.cut.value = null));
  await tab.until(({ body }) => body.pose.position[1] > 2.5);
  await page.keyboard.down('d');
  await tab.until(({ body }) => body.wetness === 'dry' && body.pose.position[2] > 23.5);
  await page.keyboard.up('d');
  await tab.until(({ body }) => body.pose.position[1] === 4);

  await harness.restartServer(async () => {
    await tab.until(({ status }) => status.connection.value === 'reconnecting');
    await tab.ask(async ({ dropIn }) => {
      const { walker } = dropIn.walk.value;
      while (walker.body.velocity.some(Boolean)) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
    expect(await movedInNextFrame(tab, 'KeyA')).toBeGreaterThan(0.001);
    await tab.ask(({ dropIn }) => dropIn.walk.value.walker.turn(0, -2));
    await tab.until(({ rig }) => rig.camera.getWorldDirection(rig.target.clone()).y < -0.99);
    // A tool aims though the mouse has not moved. Raise shows no hill, and Dig leaves a hole that a jump gets out of.
    await page.keyboard.press('l');
    await tab.until(({ tools }) => tools.aim.value?.normal[1] === 1 && tools.aim.value.voxel[2] > 21);
    expect(await tab.ask(({ tools }) => tools.preview.value.edits)).toEqual([]);
    await page.keyboard.press('x');
    await page.mouse.click(450, 350);
    await tab.until(({ body }) => body.pose.position[1] < 3.1 && body.pose.stance === 'standing');
    expect((await positionOf(tab))[1]).toBeGreaterThanOrEqual(2);
    expect(await tab.ask(({ replica }) => replica.outbox.commands.length)).toBeGreaterThan(0);
  });

  // An undo takes the tool off the world, and the locked mouse brings it back.
  await tab.until(({ status, replica }) => status.canUndo.value && replica.outbox.commands.length === 0);
  await tab.tapKey('z', 'KeyZ', { ctrl: true });
  await page.mouse.move(452, 350);
  await tab.until(({ tools, body }) => tools.aim.value && body.pose.position[1] === 4);

  // A finger looks round without using the tool, and brings up the stick.
  await page.evaluate(() => document.exitPointerLock());
  await tab.until(() => !document.querySelector('.crosshair'));
  const strokes = await tab.ask(({ tools }) => tools.strokesMade.value);
  const finger = await page.touchscreen.touchStart(450, 120);
  await Promise.all([finger.move(450, 20), finger.end()]);
  await tab.until(({ body }) => body.pose.pitch > -1.2);
  expect(await tab.ask(({ tools }) => tools.strokesMade.value)).toBe(strokes);
  const stick = await (await page.waitForSelector('.stick')).boundingBox();
  const before = await positionOf(tab);
  const thumb = await page.touchscreen.touchStart(stick.x + stick.width / 2, stick.y + stick.height - 10);
  await tab.until(({ body }, [x]) => body.pose.position[0] < x - 0.5, before);
  // The map takes the stick away from under the thumb.
  await page.keyboard.press('m');
  await tab.until(({ body }) => body.intent.forward === 0);
  await thumb.end();
  await page.keyboard.press('m');

  // New graphics start with no ground. Its tiles are held back for some frames, and the body waits for them.
  const lowest = await tab.ask(async (game) => {
    const { replica, body, view, stage } = game;
    const late: Uint8Array[] = [];
    const receive = replica.receive.bind(replica);
    const isLoading = () => game.view && game.view !== view;
    replica.receive = (bytes) => void (isLoading() ? late.push(bytes) : receive(bytes));
    stage.graphics.fail({ part: 'device', cause: 'Test' });
    while (game.stage === stage) await new Promise(requestAnimationFrame);
    game.stage.graphics.renderer.render = () => undefined;
    for (let frames = 0; frames < 10; frames += Number(isLoading())) await new Promise(requestAnimationFrame);
    replica.receive = receive;
    late.forEach(receive);
    return body.pose.position[1];
  });
  expect(lowest).toBe(4);

  await page.keyboard.press('j');
  await tab.until(({ body, rig }) => !body.pose && rig.camera.fov === 42 && rig.camera.position.y > 15);
  expect(await page.evaluate(() => document.pointerLockElement)).toBeNull();
  expect(await tab.ask(({ tools }) => tools.toolSettings.radius.value)).toBe(6);
});
