import { expect, test } from 'vitest';
import { box, eventually, expectInSync, isBlue, useHarness } from '../support/harness';
import { BLUE, CLAY, GROUND, joinLawn, lawn, range } from '../support/lawn';

const harness = useHarness();

test('each shape builds what it previews, a fast drag leaves no gap, and a mirror doubles it', async () => {
  const { bot, tab, stored, heightAt } = await joinLawn(harness);
  await tab.press('Build');
  await tab.slide('Size', 'Home');
  await tab.drag(lawn(3, 3), lawn(44, 3));
  await tab.press('Line');
  await tab.drag(lawn(3, 6), lawn(44, 6));
  await tab.press('Dragged box');
  await tab.drag(lawn(4, 10), lawn(9, 13));
  await tab.press('Cylinder');
  await tab.slide('Size', 'ArrowRight', 3);
  await tab.page.mouse.move(...(await tab.locate(lawn(20, 14))));
  expect(await tab.ask(({ tools }) => tools.preview.value.outlines)).toMatchObject([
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
  const { bot, tab, stored } = await joinLawn(harness);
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
  expect(await tab.ask(({ tools }) => tools.toolSettings.color.value)).toBe(GROUND);
  await tab.press('Palette');
  await tab.press('Blue');
  await tab.choose('Glass');
  await tab.page.select('select[aria-label="Kind of ground"]', 'grass');
  await tab.choose('Change every');
  await stored();
  await tab.page.waitForSelector(`button[aria-label="${BLUE} glass grass"]`);
  expect(bot.world.voxel(30, 3, 30)).toBe(BLUE);
  await tab.until(({ view }) => view.terrain.group.children.some((mesh) => mesh.material.transparent));
  await expectInSync(tab, bot);
});

test('the land tools raise, flatten, smooth and lower', async () => {
  const { bot, tab, stored, heightAt } = await joinLawn(harness);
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
  const { bot, tab, stored, heightAt } = await joinLawn(harness);
  await bot.edit({ tool: 'add', shape: box([10, 4, 10], [16, 5, 10]), color: CLAY });
  await bot.edit({ tool: 'add', shape: box([10, 4, 10], [10, 6, 10]), color: BLUE });
  await expectInSync(tab, bot);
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

test('four turns leave a selection and its neighbours as they were', async () => {
  const { bot, tab, stored } = await joinLawn(harness);
  await bot.edit({ tool: 'add', shape: box([16, 4, 20], [28, 6, 20]), color: CLAY });
  await bot.edit({ tool: 'add', shape: box([20, 4, 24], [24, 5, 25]), color: BLUE });
  await expectInSync(tab, bot);
  const hash = bot.world.hash();
  await tab.press('Select');
  await tab.drag(lawn(15, 22), lawn(29, 18));
  await tab.page.keyboard.press('r');
  await eventually(() => bot.world.voxel(22, 4, 24)).toBe(CLAY);
  for (let i = 0; i < 3; i++) await tab.page.keyboard.press('r');
  await stored();
  expect(bot.world.hash()).toBe(hash);

  await tab.press('Move');
  await tab.press('Build');
  await tab.page.keyboard.press('Backspace');
  await stored();
  expect(bot.world.hash()).toBe(hash);
});

test('undo goes by the letter on any layout, spares the work of others, and outlasts a reload', async () => {
  const { bot, tab, stored, heightAt } = await joinLawn(harness);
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
  await expectInSync(tab, bot);
});

test('a box that is dragged from a wall ends where the pointer is', async () => {
  const { bot, tab, stored } = await joinLawn(harness);
  await bot.edit({ tool: 'add', shape: box([20, 4, 20], [21, 12, 30]), color: CLAY });
  await expectInSync(tab, bot);
  await tab.lookAt([22, 8, 25], [26, 30, 80]);
  await tab.press('Dig');
  await tab.press('Dragged box');
  await tab.drag([22, 10.5, 28.5], lawn(25, 26));
  await stored();
  expect(range(20, 30).map((z) => bot.world.voxel(21, 6, z) !== null)).toEqual(
    range(20, 30).map((z) => z < 26 || z > 28),
  );
});
