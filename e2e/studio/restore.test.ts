import { expect, test } from 'vitest';
import { request } from '../../tests/requests';
import { box, eventually, expectText, MEDIUM_VIEW, useHarness } from '../support/harness';

const harness = useHarness();

const RED = '#cc3333';

test('a restore is announced, and loses no work of a player who was cut off', async () => {
  const { link, bot } = await harness.createWorld({ size: [32, 16, 32], terrain: 'empty' });
  const post = async (route, body) => {
    const response = await request(link, 'POST', `/world/${route}`, body);
    expect(response.status).toBe(200);
    return response.json();
  };
  for (const speed of [8, 0]) await bot.configure({ speed });
  const { id } = await post('checkpoints', { name: 'Bare' });
  const restore = (what) => post(`checkpoints/${id}/restore`, { what });
  const tab = await harness.join('WebGL2', link, MEDIUM_VIEW);
  tab.expected = /ERR_INTERNET_DISCONNECTED|status of 503/;

  await tab.ask(() => {
    const notices = document.querySelector('.notices');
    globalThis.notices = [];
    new MutationObserver(() => globalThis.notices.push(notices.textContent)).observe(notices, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  await restore('all');
  await expectText(tab, 'The owner restored a checkpoint.');
  const notices = await tab.ask(() => globalThis.notices.join());
  expect(notices).toContain('The owner is restoring a checkpoint.');
  expect(notices).not.toContain('dropped');

  async function buildWhileCutOff(x, what) {
    await tab.until(({ status }) => status.connection.value === 'connected' && status.loading.value === null);
    await tab.page.setOfflineMode(true);
    await tab.ask(
      (game, command) => {
        game.replica.hangUp();
        void game.send(command);
      },
      { tool: 'add', shape: box([x, 0, 8], [x + 2, 4, 10]), color: RED },
    );
    await restore(what);
    await tab.page.setOfflineMode(false);
  }
  await buildWhileCutOff(4, 'water');
  await expectText(tab, 'The owner restored the water of a checkpoint.');
  await eventually(() => bot.world.voxel(4, 0, 8)).toBe(RED);

  await buildWhileCutOff(12, 'all');
  await tab.confirm('Discard it');
  await expectText(tab, 'your last edits were left out');
  await buildWhileCutOff(20, 'all');
  await expectText(tab, 'had not yet received 1 edit of yours');
  await tab.page.keyboard.press('Escape');
  await eventually(() => [4, 12, 20].map((x) => bot.world.voxel(x, 0, 8))).toEqual([null, null, RED]);

  await tab.press('Owner');
  await tab.choose('Checkpoints');
  await expectText(tab, 'Before a restore');

  // This page joined during the pause.
  await tab.press('Play');
  await eventually(() => bot.world.settings.speed).toBe(8);
});

test('Measure asks for the tile under the pointer, and gives no value while that is stale', async () => {
  const { link, bot } = await harness.createWorld({ size: [64, 16, 32], terrain: 'empty' });
  await bot.edit({ tool: 'flood', shape: box([0, 0, 0], [63, 2, 31]) });
  const tab = await harness.join('WebGL2', link, { pixelRatio: 0.2 });
  await tab.lookAt([20, 0, 16], [20, 70, 40]);
  await tab.press('Measure');
  await tab.page.mouse.move(...(await tab.locate([40, 0, 16])));
  await eventually(() => tab.text()).toMatch(/Depth\s+3/);
  await tab.until((game) => game.presence.lastSent.focus.startsWith('40,'));

  await tab.ask(({ replica }) => (replica.staleTiles = Uint8Array.of(0, 1)));
  await eventually(() => tab.text()).toMatch(/Depth\s+updating…/);
  await tab.page.mouse.move(...(await tab.locate([20, 0, 16])));
  await eventually(() => tab.text()).toMatch(/Depth\s+3/);
});
