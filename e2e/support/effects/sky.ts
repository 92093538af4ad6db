/**
 * This part of the scene lies from x = 32 to 63: a flight of steps, a red glowing voxel beside a thick wall, and a well
 * on the rim, which is the water that a sea round the world is drawn as.
 */
import { expect } from 'vitest';
import { box } from '../harness';
import { brightness, readColors, readPixels } from '../picture';
import type { Color, Tab } from '../tab';
import { add, switchOf, WHITE } from './scene';

export const SKY_EDITS = [
  add([32, 0, 0], [63, 0, 31], WHITE),
  ...[1, 2, 3, 4, 5, 6, 7, 8].map((y) => add([46, y, 0], [63, y, 17 - 2 * y], '#909090')),
  add([40, 1, 25], [40, 1, 25], '#ff2010', 'glow'),
  add([42, 1, 15], [44, 13, 31], WHITE),
  add([32, 1, 0], [34, 3, 1], WHITE),
  { tool: 'remove', shape: box([33, 0, 0], [33, 3, 0]) },
  { tool: 'flood', shape: box([33, 0, 0], [33, 2, 0]) },
];

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const redness = ({ red, blue }: Color) => red - blue;
const difference = (a: Color[], b: Color[]) =>
  mean(a.map((pixel, i) => Math.abs(brightness(pixel) - brightness(b[i]))));

async function configure(tab: Tab, bot, settings: object) {
  const before = await tab.ask(({ replica }) => JSON.stringify(replica.world.settings));
  await bot.configure(settings);
  await tab.until(({ replica }, before) => JSON.stringify(replica.world.settings) !== before, before);
}

async function expectSmoothSlope(tab: Tab) {
  // A voxel is about four pixels across from here.
  await tab.lookAt([58, 5, 8], [58, 50, 72]);
  const stripes = async () => {
    const { steps } = await readPixels(tab, { steps: [58, 5, 8] }, 8);
    return difference(steps.slice(17), steps);
  };
  const blend = (share: number) =>
    tab.ask(({ view }, share) => {
      const { strength } = view.sceneNodes.slopes;
      const before = strength.value;
      strength.value = share;
      return before;
    }, share);
  const smooth = await stripes();
  const usual = await blend(0);
  const stepped = await stripes();
  await blend(usual);
  expect.soft(smooth / stepped, 'the contrast between rows of pixels on the steps').toBeLessThan(0.35);
}

async function expectGlow(tab: Tab) {
  await tab.lookAt([43, 1, 25], [44, 40, 29]);
  const points = { open: [35, 1, 25.5], walled: [46.5, 1, 25.5] };
  const lit = await readColors(tab, points);
  await switchOf(tab, 'glowLight')(false);
  const unlit = await readColors(tab, points);
  await switchOf(tab, 'glowLight')(true);
  expect.soft(lit.open.red - unlit.open.red, 'the light of a glowing voxel').toBeGreaterThan(50);
  expect.soft(lit.walled.red - unlit.walled.red, 'its light behind a wall').toBeLessThan(3);
  expect.soft(brightness(unlit.open), 'white ground by moonlight').toBeGreaterThan(40);
  expect.soft(brightness(unlit.open), 'white ground at night').toBeLessThan(120);
}

/** Leaves the world paused, in daylight, with every effect on. */
export async function expectSky(tab: Tab, bot) {
  await expectSmoothSlope(tab);
  await configure(tab, bot, { hour: 0 });
  await expectGlow(tab);

  // The eye looks west, along the outside of the southern rim.
  await tab.lookAt([20, 20, 60], [60, 20.5, 60]);
  const points = { sky: [-40, 42, 60], horizon: [-40, 24, 60], beyond: [-40, 0, 70] };
  await configure(tab, bot, { hour: 17.7 });
  const dusk = await readColors(tab, points);
  await configure(tab, bot, { hour: 14, edges: 'sea', seaLevel: 3 });
  const day = await readColors(tab, points);
  expect.soft(redness(dusk.horizon) - redness(day.horizon), 'the sunset').toBeGreaterThan(60);
  expect.soft(redness(day.beyond), 'the sea beyond the rim').toBeLessThan(-50);

  await configure(tab, bot, { edges: 'wall', seaLevel: 0, rain: 3 });
  const storm = await readPixels(tab, points, 10);
  await switchOf(tab, 'clouds')(false);
  const bare = await readPixels(tab, points, 10);
  await switchOf(tab, 'clouds')(true);
  await configure(tab, bot, { rain: 0 });
  expect
    .soft(brightness(day.sky) - mean(bare.sky.map(brightness)), 'the darkness of a storm')
    .toBeGreaterThan(40);
  expect.soft(difference(storm.sky, bare.sky), 'its clouds').toBeGreaterThan(4);
  expect.soft(Math.abs(mean(bare.beyond.map(redness))), 'the grey floor beyond the rim').toBeLessThan(40);
}
