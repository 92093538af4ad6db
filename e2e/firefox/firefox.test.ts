import { afterAll, beforeAll, expect, test } from 'vitest';
import { PLAIN_HOST } from '../support/browser';
import { launchFirefox } from '../support/firefox';
import { eventually, expectInSync, isBlue, stepTogether, useHarness } from '../support/harness';
import { openKernelPage } from '../support/kernel-page';
import { readColors } from '../support/picture';
import { buildShowroom, expectMaterials, SHOWROOM, SMALL_VIEW } from '../support/showroom';
import { Tab } from '../support/tab';

const harness = useHarness();
let firefox;

beforeAll(async () => void (firefox = await launchFirefox()));
afterAll(() => firefox?.close());

test.each(['WebGPU', 'WebGL2'])(
  "on %s, Firefox joins, draws, digs through a glass wall, and ends with the server's hash",
  async (backend) => {
    const { link, bot } = await harness.createWorld(SHOWROOM);
    await buildShowroom(bot);
    const address = new URL(link);
    if (backend === 'WebGL2') Object.assign(address, { hostname: PLAIN_HOST, search: 'quality=high' });
    const tab = await Tab.visit(firefox, address.href, SMALL_VIEW);
    harness.closeAfterTest(tab);
    await tab.loaded();
    await expectMaterials(tab);

    // The flood is calm here, and has no foam to hide its colour.
    const floorIsBlue = async () => isBlue((await readColors(tab, { floor: [3, 1, 19] })).floor);
    expect(await floorIsBlue()).toBe(false);
    await tab.ask(({ tools }) => tools.prefer('dig'));
    await tab.clickAt([12, 3, 16]);
    await eventually(() => bot.world.voxel(12, 2, 15)).toBeNull();
    await tab.setDrawing(false);
    await stepTogether(bot, [tab], 180);
    await expectInSync(tab, bot);
    await tab.settled();
    await tab.setDrawing(true);
    expect(await floorIsBlue()).toBe(true);

    expect(await tab.ask(({ stage }) => stage.graphics.backend)).toBe(backend);
    expect(await tab.ask(({ replica }) => replica.stats.snapshots)).toMatchObject({
      join: 1,
      repair: 0,
      watch: 0,
    });
    expect(tab.errors).toEqual([]);
  },
);

test("the WGSL kernels give the server's bits in Firefox", async () => {
  const page = await openKernelPage(firefox);
  for (const name of [
    'every source, gate and setting gives the same bits, with sleep',
    'water has the same bits on a planet, as its spin and its moon change',
    'water of any size has the same bits as on the server',
  ]) {
    const seen = await page.evaluate((name) => window.kernels.runCheck(navigator.gpu, name, 'small'), name);
    expect(seen, name).toBeTypeOf('string');
  }
});
