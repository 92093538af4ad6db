import { expect, test } from 'vitest';
import { box, eventually, expectText, useHarness } from '../support/harness';
import { connectPuppet } from '../support/puppet';
import type { Tab } from '../support/tab';

const harness = useHarness();

const VIEW = { viewport: { width: 900, height: 700 }, pixelRatio: 0.2, undrawn: true } as const;

const untilTargetIs = (tab: Tab, point: number[]) =>
  tab.until(({ rig }, [x, y, z]) => rig.target.distanceTo({ x, y, z }) < 0.1, point);

test('a player follows a camera and a walker, is gathered, goes back, and is told who has left', async () => {
  const { link, bot } = await harness.createWorld({ size: [64, 16, 64], terrain: 'empty' });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [63, 1, 63]), color: '#7fae4e' });
  const camera = {
    stance: 'camera',
    position: [10, 2, 10],
    heading: 0,
    pitch: -Math.PI / 6,
    distance: 20,
  } as const;
  const ada = await connectPuppet(link, 'Ada', camera);
  harness.closeAfterTest(ada);
  const tab = await harness.join('WebGL2', link, { ...VIEW, hasPointerLock: true });
  const { page } = tab;
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const seat = await tab.ask(({ replica }) => replica.seat);
  await tab.lookAt([50, 2, 50], [50, 22, 70]);
  await eventually(() => ada.seen.get(seat)?.position).toEqual([50, 2, 50]);

  await tab.press('People');
  await tab.press('Follow Ada');
  await expectText(tab, 'Following Ada');
  await tab.until(
    ({ rig }) => rig.camera.position.distanceTo({ x: 10, y: 12, z: 10 - 10 * Math.sqrt(3) }) < 0.1,
  );

  // Ada drops in and looks east, so the camera stands to her west, and her name moves to her figure.
  ada.pose = { stance: 'standing', position: [30, 2, 20], heading: Math.PI / 2, pitch: 0 };
  await untilTargetIs(tab, [30, 3.55, 20]);
  await tab.until(({ rig: { camera } }) => camera.position.x < 23 && Math.abs(camera.position.z - 20) < 0.2);
  await page.waitForSelector('.tag::-p-text(Ada)');
  expect(
    await tab.ask(({ view, markers }) => [view.figures.mesh.geometry.instanceCount, markers.others.size]),
  ).toEqual([1, 0]);
  // A follower's view is not passed on, so two who follow each other cannot chase each other.
  expect(ada.seen.get(seat)?.position).toEqual([50, 2, 50]);

  await page.mouse.move(300, 400);
  await page.mouse.wheel({ deltaY: 100 });
  await eventually(() => tab.text()).not.toContain('Following Ada');
  await eventually(() => ada.seen.get(seat)?.position[0]).toBeLessThan(40);

  await tab.ask(({ dropIn }) => dropIn.enter([55, 2, 5]));
  await eventually(() => ada.seen.get(seat)).toMatchObject({ stance: 'standing', position: [55.5, 2, 5.5] });
  ada.gather();
  await expectText(tab, 'Ada is showing everybody their view');
  await untilTargetIs(tab, [30, 3.55, 20]);
  await tab.choose('Go back');
  await tab.until(({ body }) => body.pose?.position.join() === '55.5,2,5.5');

  // A helmsman is gathered with a key down, and goes back aboard.
  await bot.place({ id: 'Ferry', kind: 'boat', at: [50, 2, 30] });
  await tab.until(({ view }) => view.fixtureMeshes.meshOf('Ferry'));
  await tab.ask(({ boating }) => boating.board('Ferry'));
  await page.keyboard.down('w');
  await tab.until(({ body }) => body.pose?.aboard);
  ada.gather();
  await untilTargetIs(tab, [30, 3.55, 20]);
  await page.keyboard.up('w');
  await tab.choose('Go back');
  await tab.until(({ body }) => body.pose?.aboard?.boat === 'Ferry');

  ada.gather();
  await untilTargetIs(tab, [30, 3.55, 20]);
  await ada.close();
  await expectText(tab, 'has left');
  await tab.until(({ view, following }) => !view.figures.mesh.visible && !following.player.value);
});
