import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'spillway';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { terrariumTile } from '../../packages/shared/src/testing/terrarium';
import { PLAIN_HOST } from '../support/browser';
import { expectText, MEDIUM_VIEW, useHarness } from '../support/harness';

/** A valley along the equator that falls to the east, with a road across it at Greenwich. */
const heightAt = (x, y) => 100 - 0.01 * x + 0.1 * Math.abs(y) + (Math.abs(x) < 10 ? 3 : 0);

let fault: 'down' | 'missing' | null = null;
let requests = 0;
const tileServer = createServer(({ url, socket }, response) => {
  requests++;
  if (fault === 'down') return socket.destroy();
  response.writeHead(fault ? 404 : 200, { 'Access-Control-Allow-Origin': '*' });
  response.end(fault ? undefined : terrariumTile(url.match(/\d+/g).map(Number), heightAt, 128));
});
beforeAll(() => once(tileServer.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void tileServer.close());
const tileHost = () => `127.0.0.1:${tileServer.address().port}`;
const harness = useHarness(() => ({
  tiles: `http://${tileHost()}/dem/{z}/{x}/{y}.png`,
  tilesCredit: '© <b>The survey</b>',
}));

test('a link becomes a world that is ready for a flood, and each failure on the way is explained', async () => {
  const tab = await harness.visit('WebGL2', harness.home(), MEDIUM_VIEW);
  tab.expected = /Failed to load resource/;
  const fetchHeights = async (text) => {
    await tab.page.locator('dialog input[type=text]').fill(text);
    await tab.confirm('Fetch heights');
  };
  await tab.choose('A real place');
  await expectText(tab, `${tileHost()}. Credit: © <b>The survey</b>`);
  await tab.slide('Width', 'Home');
  await tab.slide('Width', 'ArrowRight');
  await fetchHeights('https://maps.app.goo.gl/AbC');
  await expectText(tab, 'A short link holds no coordinates');
  expect(requests).toBe(0);

  const link = 'https://www.google.com/maps/place/Long+Valley/@0,0,15z';
  fault = 'down';
  await fetchHeights(link);
  await expectText(tab, `Cannot reach ${tileHost()}`);
  fault = 'missing';
  await fetchHeights(link);
  await expectText(tab, 'has no tile 15/');
  fault = null;
  await fetchHeights(link);
  await tab.page.locator('dialog label::-p-text("Breach false pits (1 found)")').click();
  await tab.confirm('New world');
  await tab.until(({ status }) => status.name === 'Long Valley');
  await tab.setDrawing(false);
  await expectText(tab, 'Heights: © <b>The survey</b>');

  const visitor = await connect(tab.page.url().replace(PLAIN_HOST, 'localhost'));
  harness.closeAfterTest(visitor);
  const { size, settings, scale } = visitor.world;
  expect([settings.edges, settings.soak]).toEqual(['drain', null]);
  expect(Math.abs(size[0] * scale.metresPerColumn - 500)).toBeLessThan(10);
  const bed = visitor.world.field('bed');
  const streamAt = (x) => Math.min(...bed.filter((_, i) => i % size[0] === x));
  const stream = Array.from({ length: size[0] }, (_, x) => streamAt(x));
  expect(stream).toEqual(stream.toSorted((a, b) => b - a));
  expect((stream[0] - stream.at(-1)) * scale.metresPerLayer).toBeCloseTo(4.9, 0);
});
