import { expect, test } from 'vitest';
import { eventually, useHarness, WIDE_VIEW } from '../support/harness';
import { joinLawn, lawn } from '../support/lawn';
import { untilFramed } from '../support/screen';

const harness = useHarness();

test('on a phone one finger sculpts, two move the camera and not the page, and every panel fits', async () => {
  const viewport = { width: 380, height: 740, hasTouch: true, isMobile: true };
  const { bot, tab, stored, heightAt } = await joinLawn(harness, { viewport });
  const { touchscreen } = tab.page;
  await tab.page.tap('button[aria-label=Close]');
  await tab.page.tap('button[aria-label=Dig]');
  await untilFramed(tab);
  await touchscreen.tap(...(await tab.locate(lawn(24, 24))));
  await eventually(() => heightAt(24, 24)).toBe(0);

  await tab.page.tap('button[aria-label=Build]');
  await untilFramed(tab);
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

  for (const panel of ['Water', 'View', 'Files', 'People', 'Share', 'Owner', 'Chat', 'Keys']) {
    await tab.page.tap('button[aria-label=Menu]');
    await tab.page.tap(`nav button[aria-label=${panel}]`);
    await tab.page.waitForSelector(`section[aria-label=${panel}]`);
    const badControls = await tab.page.$$eval('#ui :is(.panel, button, input, select)', (all) =>
      all
        .filter((each) => {
          const { left, right, width } = each.getBoundingClientRect();
          const isNamed = each.matches('.panel') || each.ariaLabel || each.textContent || each.labels?.length;
          return width > 0 && (left < 0 || right > innerWidth || !isNamed);
        })
        .map((each) => each.outerHTML.slice(0, 80)),
    );
    expect(badControls).toEqual([]);
  }
});

test('a mouse turns, moves and zooms the camera, and in flight only looks around', async () => {
  const { tab } = await joinLawn(harness);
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

  // A trackpad's pinch is the wheel with Ctrl, and zooms the page unless that is prevented.
  const zoomsPage = await tab.page.$eval('.tools', (panel) =>
    panel.dispatchEvent(new WheelEvent('wheel', { ctrlKey: true, bubbles: true, cancelable: true })),
  );
  expect(zoomsPage).toBe(false);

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
  const { link, tab } = await joinLawn(harness);
  const other = await harness.join('WebGL2', link, WIDE_VIEW);
  await other.press('Chat');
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
      ({ outlineMesh, goal }) =>
        goal.x === 8.5 && outlineMesh.geometry.type === 'BoxGeometry' && outlineMesh.scale.x > 13,
    ),
  );
  await other.press('People');
  await other.press(`Go to ${await tab.ask(({ connection }) => connection.identity.name)}`);
  await other.until(({ rig }) => Math.hypot(rig.target.x - 8.5, rig.target.z - 12.5) < 0.1);
});
