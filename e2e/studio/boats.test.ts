import { decode } from 'fast-png';
import { connect } from 'spillway';
import { expect, test } from 'vitest';
import { PLAIN_HOST } from '../support/browser';
import { box, eventually, expectText, useHarness } from '../support/harness';
import type { Tab } from '../support/tab';

const harness = useHarness();

/** The red of each pixel of a picture, with the ferry's wake in it or not. */
async function redsWithWake(tab: Tab, visible: boolean): Promise<number[]> {
  const png = await tab.ask(async (game, visible) => {
    game.view!.fixtureMeshes.meshOf('Ferry')!.getObjectByName('wake')!.visible = visible;
    return [...new Uint8Array(await (await game.takePicture()).arrayBuffer())];
  }, visible);
  const { data, channels } = decode(Uint8Array.from(png));
  return [...data].filter((_, i) => i % channels === 0);
}

test('a link puts a player on a quay, who walks into a boat, steers it and gets off, and shares the view', async () => {
  const { link, bot } = await harness.createWorld({ size: [32, 16, 32], terrain: 'empty' });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [31, 2, 7]), color: '#7fae4e' });
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [9, 2, 31]), color: '#7fae4e' });
  await bot.edit({ tool: 'flood', shape: box([10, 0, 8], [31, 1, 31]) });
  await bot.place({ id: 'Ferry', kind: 'boat', at: [14, 2, 9] });
  const tab = await harness.join('WebGL2', `${link}&stand=14.5,3,5.5,0,-40`, {
    viewport: { width: 900, height: 700 },
    pixelRatio: 0.3,
    hasPointerLock: true,
  });
  const { page } = tab;
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await tab.until(({ body }) => body.pose?.stance === 'standing');
  const { position, heading, pitch } = await tab.ask(({ body }) => body.pose!);
  expect([...position, heading, pitch]).toEqual(
    [14.5, 3, 5.5, 0, -0.7].map((value) => expect.closeTo(value, 1)),
  );
  // The link was the owner's.
  await eventually(() => new URL(page.url()).hash).toMatch(/^#\w+$/);
  expect(page.url()).not.toContain(new URL(link).hash);

  await page.keyboard.down('w');
  await tab.until(({ boating }) => boating.crews.value.length > 0);
  await expectText(tab, 'The boat waits while the water is paused');
  await bot.configure({ speed: 1 });
  await eventually(() => bot.world.boat('Ferry').position[2]).toBeGreaterThan(11);
  await page.keyboard.down('d');
  await eventually(() => bot.world.boat('Ferry').bow[0]).toBeLessThan(-0.6);
  await page.keyboard.up('d');
  await eventually(() => bot.world.boat('Ferry').position[0]).toBeLessThan(12);
  await bot.configure({ speed: 0 });
  await tab.until(({ replica }) => replica.world!.settings.speed === 0);
  await page.keyboard.up('w');
  expect(await tab.ask(({ body }) => body.pose!.aboard)).toEqual({ boat: 'Ferry', place: 0 });

  await page.keyboard.press('Space');
  await tab.until(({ body, boating }) => body.pose?.position[1] === 3 && boating.crews.value.length === 0);
  expect(await tab.ask(({ body }) => body.pose!.position[0])).toBeLessThan(10.3);

  const [x, y, z] = bot.world.boat('Ferry').position;
  await tab.ask(({ rig }, pose) => (rig.frame(pose), rig.update(0)), [x + 2, y + 14, z + 1, x + 2, y, z]);
  const [plain, foamy] = [await redsWithWake(tab, false), await redsWithWake(tab, true)];
  expect(foamy.filter((red, i) => red > plain[i] + 50).length).toBeGreaterThan(50);

  await tab.ask(({ rig }) => rig.frame([-5, 20, 40, 12, 3, 14]));
  await tab.press('Share');
  await tab.click('label::-p-text(Open at this view)');
  const readLink = () => page.$eval('input[aria-label="Edit link"]', (input) => input.value);
  await eventually(readLink).toContain('&view=');
  const shared = await readLink();
  await (await connect(shared.replace(PLAIN_HOST, 'localhost'))).close();

  // Following a link to the open world loads no new page.
  const follow = (suffix) => page.evaluate((hash) => (location.hash = hash), new URL(link).hash + suffix);
  await tab.ask(({ rig }) => rig.frame());
  await follow(shared.slice(shared.indexOf('&')));
  await tab.until(
    ({ rig }) => Math.hypot(...[-5, 20, 40, 12, 3, 14].map((value, i) => value - rig.pose[i])) < 0.1,
  );
  await follow('&view=12,3');
  await expectText(tab, 'The view in this link is damaged');
  await eventually(() => page.url()).not.toContain(new URL(link).hash);
});
