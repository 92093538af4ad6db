/** Typing, closing a panel and double-clicking do no more than the player meant. */
import { expect, test } from 'vitest';
import { requestJson } from '../../tests/requests';
import { eventually, MEDIUM_VIEW, useHarness } from '../support/harness';

const harness = useHarness();

test('keys, panels and confirmation dialogs do no harm when a player hurries', async () => {
  const { link, bot } = await harness.createWorld({ size: [16, 16, 16], terrain: 'empty' });
  await bot.edit({ tool: 'pour', shape: { sphere: [8, 2, 8], radius: 2 } });
  const { links } = await requestJson(link, 'GET', '/world');
  const tab = await harness.join('WebGL2', `${harness.home()}#${links.edit}`, MEDIUM_VIEW);
  const { page } = tab;
  const state = () =>
    tab.ask(({ optimistic, viewState, tools }) => [
      optimistic.settings.value.speed,
      viewState.map.value,
      tools.toolName.value,
    ]);
  const before = await state();

  await tab.choose('Change your name');
  await page.keyboard.type('Mike\n');
  await tab.until(({ status }) => status.players.value.some(({ name }) => name === 'Mike'));
  await page.keyboard.press('Escape');
  await page.keyboard.type('tI ');
  await requestJson(link, 'PATCH', '/world', { chatOff: true });
  await page.waitForSelector('.denial');
  await page.keyboard.type('like my lake');
  expect(await state()).toEqual(before);

  await tab.press('Water');
  const dryFirst = () => page.waitForSelector('label::-p-text(Dry the world first) input');
  const isChecked = async () => (await dryFirst()).evaluate((box) => box.checked);
  const wasChecked = await isChecked();
  await (await dryFirst()).click();
  const advanced = 'summary::-p-text(Advanced)';
  await page.click(advanced);
  await tab.press('Chat');
  expect(await page.$eval('input[aria-label="Say something"]', (field) => field.value)).toBe('I ');
  await tab.press('Water');
  expect(await isChecked()).toBe(!wasChecked);
  expect(await page.$eval(advanced, (summary) => summary.closest('details').open)).toBe(true);

  // The worst case: the dialog opens with its confirm button under the pointer.
  await tab.choose('Dry the world');
  const yes = await (await page.waitForSelector('dialog .destructive')).clickablePoint();
  await page.mouse.move(yes.x, yes.y);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await page.$('dialog')).not.toBeNull();
  expect(bot.world.waterVolume()).toBeGreaterThan(0);
  await tab.confirm('Take all the water');
  await eventually(() => bot.world.waterVolume()).toBe(0);

  await tab.press('Build');
  // Ctrl-drag is a Mac's right-drag: it turns the camera, which a pan would not, and builds nothing.
  const heading = await tab.ask(({ rig }) => rig.camera.quaternion.y);
  await page.keyboard.down('Control');
  await tab.drag([8, 0, 8], [12, 0, 8]);
  await page.keyboard.up('Control');
  expect(await tab.ask(({ tools }) => tools.strokesMade.value)).toBe(0);
  await tab.until(({ rig }, heading) => Math.abs(rig.camera.quaternion.y - heading) > 0.05, heading);

  await tab.press('Palette');
  await page.waitForSelector('section[aria-label=Palette]');
  await page.keyboard.press('Escape');
  expect(await page.$('section[aria-label=Palette]')).toBeNull();

  // On Colemak, R is where S is on QWERTY, and F where E is.
  const release = await tab.holdKey('r', 'KeyS');
  expect(await tab.ask(({ rig }) => rig.thrust)).toEqual([0, 0, -1]);
  await release();
  await tab.ask(({ tools }) =>
    tools.selection.carry({ size: [3, 1, 1], cells: Uint8Array.of(1, 1, 1), palette: [0xcc3333] }),
  );
  await tab.tapKey('r', 'KeyS');
  expect(await tab.ask(({ tools }) => tools.selection.load.value.model.size)).toEqual([1, 1, 3]);
  await tab.tapKey('F', 'KeyE', { shift: true });
  expect(await tab.ask(({ viewState }) => viewState.flying.value)).toBe(true);
});
