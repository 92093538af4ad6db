import { fromArrayBuffer } from 'geotiff';
import { expect, test } from 'vitest';
import { eventually, expectText, MEDIUM_VIEW, useHarness } from '../support/harness';
import { readColors } from '../support/picture';
import { untilFramed } from '../support/screen';
import type { Tab } from '../support/tab';

const harness = useHarness();

const [WIDTH, ROWS] = [48, 32];
const POINTS = { plain: [40.5, 1, 8.5], ridge: [24.5, 6, 24.5] };

/** A level plain between walls, and a narrow ridge that sheds its rain. Columns are 10 m wide. */
function createPlain() {
  const ground = Array.from({ length: WIDTH * ROWS }, (_, i) => Math.max(1, 6 - Math.abs((i % WIDTH) - 24)));
  const scale = { metresPerColumn: 10, metresPerLayer: 1 };
  return harness.createWorld({ size: [WIDTH, 16, ROWS], terrain: 'empty', ground, scale });
}

/** Runs a storm of 40 real seconds, which are 120 ticks, on dry ground. */
async function rain(bot, metres: number) {
  await bot.dry();
  await bot.storm({ rain: metres * 15, seconds: 4 });
  await bot.step(144);
}

function swatchOf(tab: Tab, label: string) {
  return tab.page.$eval(`.classes li::-p-text(${label})`, (row) => {
    const [red, green, blue] = getComputedStyle(row.querySelector('i'))
      .backgroundColor.match(/\d+/g)
      .map(Number);
    return { red, green, blue };
  });
}

test.each(['WebGPU', 'WebGL2'] as const)(
  'on %s the map shows, compares and saves two storms',
  async (backend) => {
    const { link, bot } = await createPlain();
    const tab = await harness.join(backend, link, { ...MEDIUM_VIEW, undrawn: true });
    await tab.press('Water');
    await tab.choose('See the flood map');
    await expectText(tab, 'No flood yet');
    await tab.setDrawing(true);

    await rain(bot, 0.18);
    await expectText(tab, '48 s since the storm began');
    await untilFramed(tab);
    const { plain, ridge } = await readColors(tab, POINTS);
    expect(plain).toEqual(await swatchOf(tab, '0.15–0.3 m'));
    expect(Math.abs(ridge.blue - ridge.red)).toBeLessThan(20);

    await rain(bot, 0.4);
    await tab.click('label::-p-text(Change since the storm before)');
    await tab.page.mouse.move(...(await tab.locate(POINTS.plain)));
    await eventually(() => tab.text()).toMatch(/Greatest depth here\s+0\.2\d? m deeper/);
    expect((await readColors(tab, POINTS)).plain).toEqual(await swatchOf(tab, '0.1–0.5 m deeper'));

    await tab.page.evaluate(() => {
      HTMLAnchorElement.prototype.click = function () {
        globalThis.saved = this.href;
      };
    });
    await tab.choose('Save as GeoTIFF');
    const bytes = await tab.page.evaluate(async () => [
      ...new Uint8Array(await (await fetch(globalThis.saved)).arrayBuffer()),
    ]);
    const image = await (await fromArrayBuffer(Uint8Array.from(bytes).buffer)).getImage();
    expect(image.getBoundingBox()).toEqual([0, 0, 480, 320]);
    expect((await image.readRasters())[0][8 * WIDTH + 40]).toBeCloseTo(0.25, 1);
  },
);
