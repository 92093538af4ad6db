import { readFileSync } from 'node:fs';
import { connect } from 'spillway';
import { expect, test } from 'vitest';
import { PLAIN_HOST } from '../support/browser';
import { eventually, useHarness, WIDE_VIEW } from '../support/harness';

const harness = useHarness();

const fileOf = (name: string) => ({
  name,
  bytes: readFileSync(new URL(`../../packages/shared/src/testing/geotiffs/${name}`, import.meta.url)),
});

test('the page reads LERC, says what it guessed, and makes a world of a crop of a very large tile', async () => {
  const { link } = await harness.createWorld({ size: [16, 16, 16], terrain: 'empty' });
  const tab = await harness.join('WebGL2', link, { ...WIDE_VIEW, undrawn: true });
  for (const [name, words] of [
    ['gaps-lerc-zstd.tif', 'columns of'],
    ['feet-esri.tif', 'taken as US survey feet'],
  ]) {
    await tab.drop(fileOf(name));
    await tab.page.waitForSelector(`dialog ::-p-text(${words})`);
    await tab.page.keyboard.press('Escape');
    await tab.page.waitForSelector('dialog', { hidden: true });
  }

  await tab.drop(fileOf('large-cog.tif'));
  await eventually(() => tab.text()).toContain('10,012 × 10,012 pixels');
  // The dialog moves as it grows, so a click could miss. Tab selects all of the next field.
  await tab.page.focus('[aria-label="Crop, in pixels"] input');
  for (const number of ['0', '0', '16', '16']) {
    await tab.page.keyboard.type(number);
    await tab.page.keyboard.press('Tab');
  }
  await eventually(() => tab.text()).toContain('64 × 64 columns of 2.5 m');
  await tab.confirm('New world');
  await tab.until(({ status }) => status.name === 'large-cog');

  const visitor = await connect(tab.page.url().replace(PLAIN_HOST, 'localhost'));
  const { size, scale } = visitor.world;
  await visitor.close();
  // The crop is 16 of the file's own pixels, which are 10 m each.
  expect([size[0], size[2]].map((columns) => columns * scale.metresPerColumn)).toEqual([160, 160]);
});
