import { expect, test } from 'vitest';
import { firstLoadOf, MAX_FIRST_LOAD_BYTES } from '../support/first-load';
import { expectText, MEDIUM_VIEW, useHarness } from '../support/harness';

const harness = useHarness();

test('on plain http the first picture takes at most 650 kB, and panels load after it or say that they could not', async () => {
  const { link } = await harness.createWorld({ size: [32, 16, 32], terrain: 'sandbox' });
  const tab = await harness.visit('WebGL2', link, {
    ...MEDIUM_VIEW,
    undrawn: true,
    async prepare(page) {
      const session = await page.createCDPSession();
      await session.send('Network.enable');
      await session.send('Network.setBlockedURLs', { urls: ['*/files-panel-*'] });
    },
  });
  tab.expected = /ERR_BLOCKED_BY_CLIENT|ERR_INTERNET_DISCONNECTED/;
  const files = await firstLoadOf(tab.page);
  for (const part of ['world-page', 'engine.worker', 'mesher.worker'])
    expect(files.find(({ path }) => path.includes(part))?.bytes, part).toBeGreaterThan(1000);
  expect(files.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(MAX_FIRST_LOAD_BYTES);

  // The page fetches this by itself, before any panel is opened.
  await tab.until(() =>
    performance.getEntriesByType('resource').some(({ name }) => name.includes('view-panel')),
  );
  await tab.loaded();
  await tab.page.setOfflineMode(true);
  await tab.press('View');
  await expectText(tab, 'Flow arrows');
  await tab.press('Files');
  await expectText(tab, 'This part of Spillway did not load');
});
