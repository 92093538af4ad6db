import { expect, test } from 'vitest';
import { expectInSync, stepTogether, untilStored, useHarness } from '../support/harness';
import type { Tab } from '../support/tab';

const harness = useHarness();

const VIEW = { viewport: { width: 1200, height: 800 }, pixelRatio: 0.25 };
const createOcean = () => harness.createWorld({ terrain: 'ocean', planet: { side: 32 } });

/** Returns where the starting sea level is drawn, at a latitude and a longitude. */
function seaAt(tab: Tab, bot, latitude: number, longitude: number): Promise<number[]> {
  const [x, , z] = bot.world.cellAt(latitude, longitude);
  return tab.ask(
    ({ rig, status }, x, z) => rig.space.toDrawn([x, status.spec.value.planet.seaLevel, z]),
    x + 0.5,
    z + 0.5,
  );
}

test('one browser stops the spin, and another computes the same flow of the sea to the poles', async () => {
  const { link, bot } = await createOcean();
  const [plain, gpu] = [await harness.join('WebGL2', link, VIEW), await harness.join('WebGPU', link, VIEW)];
  const volume = bot.world.waterVolume();

  for (const tab of [plain, gpu]) await tab.press('Planet');
  await plain.choose('Stop the spin');
  await gpu.page.waitForSelector('input[aria-label="Day"][aria-valuetext="no spin"]');
  await stepTogether(bot, [plain, gpu], 60);

  const riseAt = (latitude: number) => bot.world.survey(bot.world.cellAt(latitude, 0)).rise;
  expect(Math.min(riseAt(90), riseAt(-90))).toBeGreaterThan(100);
  expect(riseAt(0)).toBeLessThan(-50);
  expect(bot.world.waterVolume()).toBe(volume);
  for (const tab of [plain, gpu]) {
    await expectInSync(tab, bot);
    expect(await tab.ask((game) => game.replica.stats.snapshots)).toMatchObject({ join: 1, repair: 0 });
  }
});

test('a stroke crosses seams with no gap and is undone whole, and a click on the map lands where it says', async () => {
  const { link, bot } = await createOcean();
  const tab = await harness.join('WebGL2', link, VIEW);
  const heightAt = (latitude: number, longitude: number) => bot.world.cellAt(latitude, longitude)[1];
  const bed = heightAt(0, 0);
  // The meridian of 45° east has a corner of three faces at 35° north, and this path passes just under it.
  const path = Array.from({ length: 41 }, (_, i) => heightAt.bind(null, 32, 20 + i));

  await tab.press('Build');
  for (const label of ['Select', 'Cube', 'Mirror east and west'])
    expect(await tab.page.$(`button[aria-label="${label}"]`)).toBeNull();
  await tab.page.keyboard.press('c');
  await tab.drag(await seaAt(tab, bot, 32, 20), await seaAt(tab, bot, 32, 60));
  await untilStored(tab, bot);
  expect(Math.min(...path.map((height) => height()))).toBeGreaterThan(bed);
  expect([heightAt(10, 40), heightAt(-32, -140)]).toEqual([bed, bed]);

  await tab.tapKey('z', 'KeyZ', { ctrl: true });
  await untilStored(tab, bot);
  expect(Math.max(...path.map((height) => height()))).toBe(bed);

  await tab.press('Map');
  await tab.drawn();
  // The map is 128 wide and 64 high.
  await tab.clickAt([96, 0, 40]);
  await untilStored(tab, bot);
  expect(heightAt(-22.5, 90)).toBeGreaterThan(bed);
  expect([heightAt(22.5, 90), heightAt(-22.5, -90)]).toEqual([bed, bed]);
});
