import { expect, test } from 'vitest';
import { box, eventually, expectInStep, isBlue, ROOMY, useVenue } from './venue';

const venue = useVenue();
const [GROUND, CLAY, BLUE] = ['#7fae4e', '#d9824b', '#4f7fc4'];
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
/** The middle of the lawn's top face at a column. */
const lawn = (x, z) => [x + 0.5, 4, z + 0.5];

async function joinLawn(options = ROOMY) {
  const { link, bot } = await venue.createWorld({ size: [48, 32, 48], terrain: 'empty' });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [47, 3, 47]), color: GROUND });
  const tab = await venue.join('WebGL2', link, options);
  await tab.lookAt([24, 4, 28], [24, 95, 40]);
  const stored = async () => {
    await tab.until((game) => game.replica.outbox.commands.length === 0);
    await bot.configure({});
  };
  const heightAt = (x, z) => range(0, 31).findLast((y) => bot.world.voxel(x, y, z)) + 1 || 0;
  return { link, bot, tab, stored, heightAt };
}

test('each shape builds what it previews, a fast drag leaves no gap, and a mirror doubles it', async () => {
  const { bot, tab, stored, heightAt } = await joinLawn();
  await tab.page.keyboard.press('b');
  await tab.slide('Size', 'Home');
  await tab.drag(lawn(3, 3), lawn(44, 3));
  await tab.press('Line');
  await tab.drag(lawn(3, 6), lawn(44, 6));
  await tab.press('Dragged box');
  await tab.drag(lawn(4, 10), lawn(9, 13));
  await tab.press('Cylinder');
  await tab.slide('Size', 'ArrowRight', 3);
  await tab.page.mouse.move(...(await tab.locate(lawn(20, 14))));
  expect(await tab.ask(({ hands }) => hands.preview.value.outlines)).toMatchObject([
    { cylinder: [20, 4, 14], height: 6 },
  ]);
  await tab.clickAt(lawn(20, 14));
  await tab.press('Cube');
  await tab.press('Mirror east and west');
  await tab.clickAt(lawn(10, 26));
  await stored();

  for (const z of [3, 6])
    expect(range(2, 45).map((x) => heightAt(x, z))).toEqual([4, ...Array(42).fill(5), 4]);
  expect(
    [
      [4, 10],
      [9, 13],
      [3, 10],
      [9, 14],
    ].map(([x, z]) => heightAt(x, z)),
  ).toEqual([10, 10, 4, 4]);
  expect(
    [
      [20, 14],
      [23, 14],
      [23, 17],
    ].map(([x, z]) => heightAt(x, z)),
  ).toEqual([10, 10, 4]);
  expect(
    [
      [13, 29],
      [34, 29],
      [14, 29],
    ].map(([x, z]) => heightAt(x, z)),
  ).toEqual([8, 8, 4]);
  expect(bot.world.voxel(20, 5, 14)).toBe(CLAY);

  // A brush that is held and wiggled stays on the ground that it began on.
  await tab.page.mouse.move(...(await tab.locate(lawn(24, 24))));
  await tab.page.mouse.down();
  for (const x of [26, 22, 26, 22]) await tab.page.mouse.move(...(await tab.locate(lawn(x, 24))));
  await tab.page.mouse.up();
  await stored();
  expect(heightAt(24, 24)).toBe(8);
});

test('paint, fill, the eyedropper and the palette', async () => {
  const { bot, tab, stored } = await joinLawn();
  await bot.edit({ tool: 'paint', shape: box([24, 0, 0], [24, 3, 47]), color: '#bd5440' });
  await tab.press('Paint');
  await tab.clickAt(lawn(36, 10));
  await tab.press('Fill');
  await tab.press('Blue');
  await tab.page.mouse.move(...(await tab.locate(lawn(10, 10))));
  await eventually(async () => isBlue(await tab.colorAt(lawn(18, 20)))).toBe(true);
  expect(bot.world.voxel(18, 3, 20)).toBe(GROUND);
  await tab.clickAt(lawn(10, 10));
  await stored();
  expect(
    [
      [36, 10],
      [18, 20],
      [30, 30],
    ].map(([x, z]) => bot.world.voxel(x, 3, z)),
  ).toEqual([CLAY, BLUE, GROUND]);

  await tab.page.keyboard.down('Alt');
  await tab.clickAt(lawn(30, 25));
  await tab.page.keyboard.up('Alt');
  expect(await tab.ask(({ hands }) => hands.kit.color.value)).toBe(GROUND);
  await tab.press('Palette');
  await tab.press('Blue');
  await tab.choose('Glass');
  await tab.choose('Change every');
  await stored();
  expect(bot.world.voxel(30, 3, 30)).toBe(BLUE);
  await tab.until(({ view }) => view.terrain.group.children.some((mesh) => mesh.material.transparent));
  await expectInStep(tab, bot);
});

test('the land tools raise, flatten, smooth and lower', async () => {
  const { bot, tab, stored, heightAt } = await joinLawn();
  await bot.edit({ tool: 'add', shape: box([38, 4, 12], [38, 5, 12]), color: CLAY });
  await tab.press('Land');
  await tab.slide('Size', 'ArrowLeft', 3);
  await tab.clickAt(lawn(12, 12));
  await stored();
  expect(heightAt(12, 12)).toBeGreaterThan(5);
  expect(bot.world.voxel(12, 5, 12)).toBe(GROUND);

  await tab.slide('Lift', 'End');
  await tab.page.keyboard.press('l');
  await tab.clickAt(lawn(24, 28));
  await tab.press('Flatten');
  await tab.drag(lawn(24, 12), lawn(4, 12));
  await tab.press('Smooth');
  await tab.clickAt(lawn(37, 13));
  await stored();
  expect([heightAt(24, 28), heightAt(12, 12), heightAt(38, 12)]).toEqual([0, 4, 4]);
});

test('a selection is turned, flipped, moved, copied and deleted, each in one undo', async () => {
  const { bot, tab, stored, heightAt } = await joinLawn();
  await bot.edit({ tool: 'add', shape: box([10, 4, 10], [16, 5, 10]), color: CLAY });
  await bot.edit({ tool: 'add', shape: box([10, 4, 10], [10, 6, 10]), color: BLUE });
  const towers = () =>
    range(0, 48 * 48 - 1)
      .map((i) => [i % 48, Math.floor(i / 48)])
      .filter(([x, z]) => heightAt(x, z) === 7);
  const after = async (action) => {
    await action;
    await stored();
    return towers();
  };
  await tab.press('Select');
  await tab.drag(lawn(8, 5), lawn(18, 15));
  expect(await after(tab.press('Flip'))).toEqual([[16, 10]]);
  expect(await after(tab.page.keyboard.press('r'))).toEqual([[13, 7]]);
  await tab.press('Move');
  expect(await after(tab.clickAt(lawn(33, 20)))).toEqual([[33, 17]]);
  await tab.tapKey('c', 'KeyC', { ctrl: true });
  await tab.tapKey('v', 'KeyV', { ctrl: true });
  expect(await after(tab.clickAt(lawn(13, 25)))).toEqual([
    [33, 17],
    [13, 22],
  ]);
  expect(await after(tab.page.keyboard.press('Delete'))).toEqual([[33, 17]]);
  for (let i = 0; i < 2; i++) await tab.tapKey('z', 'KeyZ', { ctrl: true });
  expect(await after(tab.press('Undo'))).toEqual([[13, 7]]);
});

test('undo goes by the letter on any layout, spares the work of others, and outlasts a reload', async () => {
  const { bot, tab, stored, heightAt } = await joinLawn();
  await tab.press('Build');
  await tab.drag(lawn(10, 20), lawn(38, 20));
  await stored();
  await bot.edit({ tool: 'paint', shape: box([24, 4, 20], [24, 31, 20]), color: BLUE });
  const built = heightAt(24, 20);
  const expectHeights = async (wall) => {
    await stored();
    expect([heightAt(14, 20), heightAt(24, 20)]).toEqual([wall, built]);
  };
  await tab.tapKey('я', 'KeyZ', { ctrl: true });
  await expectHeights(4);
  await tab.tapKey('Z', 'KeyZ', { ctrl: true, shift: true });
  await expectHeights(built);

  const release = await tab.holdKey('z', 'KeyW');
  await tab.until(({ rig }) => rig.target.z < 27);
  await release();
  await expectHeights(built);

  const pose = await tab.ask(({ rig }) => rig.pose);
  await tab.until((_, pose) => localStorage['spillway.1.cameras'].includes(pose.join()), pose);
  await tab.page.reload();
  await tab.until(({ status }) => status.canUndo.value);
  expect(await tab.ask(({ rig }) => rig.pose)).toEqual(pose);
  await tab.tapKey('z', 'KeyW', { ctrl: true });
  await expectHeights(4);
  await expectInStep(tab, bot);
});

test('on a phone one finger sculpts, two move the camera and not the page, and every panel fits', async () => {
  const viewport = { width: 380, height: 740, deviceScaleFactor: 0.5, hasTouch: true, isMobile: true };
  const { bot, tab, stored, heightAt } = await joinLawn({ viewport });
  const { touchscreen } = tab.page;
  await tab.page.tap('button[aria-label=Close]');
  await touchscreen.tap(...(await tab.locate(lawn(24, 24))));
  await eventually(() => heightAt(24, 24)).toBe(0);

  await tab.page.tap('button[aria-label=Build]');
  const finger = await touchscreen.touchStart(...(await tab.locate(lawn(14, 12))));
  await finger.move(...(await tab.locate(lawn(34, 12))));
  await finger.end();
  await eventually(() => heightAt(30, 12)).toBeGreaterThan(4);
  await stored();

  const hash = bot.world.hash();
  const session = await tab.page.createCDPSession();
  const pinch = (type, half) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: half ? [-half, half].map((dx, id) => ({ x: 190 + dx, y: 340, id })) : [],
    });
  await pinch('touchStart', 30);
  await pinch('touchMove', 60);
  await pinch('touchEnd');
  await tab.until(({ rig }) => rig.camera.position.y < 70);
  await stored();
  expect([bot.world.hash(), await tab.page.evaluate(() => visualViewport.scale)]).toEqual([hash, 1]);

  for (const panel of ['Water', 'View', 'Worlds', 'Files', 'People', 'Chat', 'Keys']) {
    await tab.page.tap(`nav button[aria-label=${panel}]`);
    await tab.page.waitForSelector(`section[aria-label=${panel}]`);
    const strays = await tab.page.$$eval('#ui :is(.panel, button, input, select)', (all) =>
      all
        .filter((each) => {
          const { left, right, width } = each.getBoundingClientRect();
          const isNamed = each.matches('.panel') || each.ariaLabel || each.textContent || each.labels?.length;
          return width > 0 && (left < 0 || right > innerWidth || !isNamed);
        })
        .map((each) => each.outerHTML.slice(0, 80)),
    );
    expect(strays).toEqual([]);
  }
});

test('a mouse turns, moves and zooms the camera, and in flight turns only the head', async () => {
  const { tab } = await joinLawn();
  const { mouse, keyboard } = tab.page;
  const dragBy = async (button) => {
    await mouse.move(700, 300);
    await mouse.down({ button });
    await mouse.move(900, 280);
    await mouse.up({ button });
  };
  await mouse.move(...(await tab.locate(lawn(6, 24))));
  await mouse.wheel({ deltaY: -300 });
  await tab.until(({ rig }) => rig.camera.position.y < 85 && rig.camera.position.x < 22);

  await tab.lookAt([24, 4, 24], [24, 50, 80]);
  await keyboard.down('Shift');
  await dragBy('left');
  await keyboard.up('Shift');
  await tab.until(({ rig }) => rig.target.x < 18);
  await dragBy('right');
  await tab.until(({ rig }) => rig.target.x - rig.camera.position.x > 20);

  await tab.until(({ rig }) => !rig.update(1000));
  await keyboard.press('f');
  const before = await tab.ask(({ rig }) => rig.pose);
  await dragBy('right');
  await tab.until(
    ({ rig }, before) => rig.target.distanceTo(rig.target.clone().fromArray(before, 3)) > 5,
    before,
  );
  expect((await tab.ask(({ rig }) => rig.pose)).slice(0, 3)).toEqual(
    before.slice(0, 3).map((value) => expect.closeTo(value, 1)),
  );
  await tab.tapKey('?', 'Slash', { shift: true });
  await tab.page.waitForSelector('::-p-text(Ctrl+Shift+Z)');
});

test('players chat, point, see each other’s brush and go to each other', async () => {
  const { link, tab } = await joinLawn();
  const other = await venue.join('WebGL2', link, ROOMY);
  await tab.page.keyboard.press('t');
  await tab.page.waitForSelector('input:focus');
  await tab.page.keyboard.type('<i>dig</i> here\n');
  await eventually(() => other.text()).toContain('<i>dig</i> here');
  await tab.page.keyboard.press('Escape');

  await tab.press('Point');
  await tab.clickAt(lawn(30, 20));
  await other.page.waitForSelector('.tag::-p-text(look here)');

  await tab.press('Dig');
  await tab.press('Cube');
  await tab.page.mouse.move(...(await tab.locate(lawn(8, 12))));
  await other.until(({ markers }) =>
    [...markers.others.values()].some(
      ({ ghost, goal }) => goal.x === 8.5 && ghost.geometry.type === 'BoxGeometry' && ghost.scale.x > 13,
    ),
  );
  await other.press('People');
  await other.press(`Go to ${await tab.ask(({ connection }) => connection.identity.name)}`);
  await other.until(({ rig }) => Math.hypot(rig.target.x - 8.5, rig.target.z - 12.5) < 0.1);
});
