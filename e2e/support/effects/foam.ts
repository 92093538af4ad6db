/** This part of the scene lies from x = 64 to 95: a black cliff with a notch, over a black pool, and last a table. */
import { HELM_STEPS } from '@spillway/shared/fixtures/helm';
import { expect } from 'vitest';
import { box, eventually } from '../harness';
import { brightness, readPixels } from '../picture';
import type { Color, Tab } from '../tab';
import { add, freezeRipples, switchOf } from './scene';

const [BLACK, RED] = ['#101010', '#c00000'];
const LIP = 13;
const RADIUS = 8;
const SIDE = 2 * RADIUS + 1;

export const FOAM_EDITS = [
  add([64, 0, 0], [95, 4, 31], BLACK),
  add([64, 0, 0], [95, LIP + 3, 8], BLACK),
  { tool: 'remove', shape: box([65, 1, 9], [94, 4, 30]) },
  { tool: 'remove', shape: box([77, LIP, 2], [82, LIP + 3, 8]) },
  { tool: 'flood', shape: box([65, 1, 9], [94, 1, 30]) },
];

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const whiteShare = (pixels: Color[]) => mean(pixels.map(({ red }) => Number(red > 150)));

/** Returns how many times as much a square of pixels changes across as it does downward. Upright streaks give over 1. */
function streakiness(pixels: Color[]) {
  const inner = [...pixels.keys()].filter((i) => i >= SIDE && i % SIDE > 0);
  const change = (step: number) => mean(inner.map((i) => Math.abs(pixels[i].red - pixels[i - step].red)));
  return change(1) / Math.max(change(SIDE), 0.5);
}

const showParticles = ({ view }, isShown) => void (view.particles.mesh.material.visible = isShown);

/** Steps the water, and waits until the tab would show it. */
async function stepUndrawn(tab: Tab, bot, ticks: number) {
  await bot.step(ticks);
  await tab.until(
    ({ view }, tick) =>
      view.world.tick === tick && !view.animator.isBehind && view.animator.waterClock.waiting === 0,
    bot.world.tick,
  );
}

async function expectWaterfall(tab: Tab, bot) {
  await tab.lookAt([80, 7, 9], [80, 15, 36]);
  await tab.setDrawing(false);
  await bot.place({ kind: 'spring', at: [80, LIP, 3], rate: 40 });
  await stepUndrawn(tab, bot, 120);
  await tab.ask(showParticles, false);
  await tab.setDrawing(true);

  const level = 1 + bot.world.waterDepth(80, 1, 12);
  const points = {
    lip: [80, LIP + 0.5, 9],
    sheet: [80, 7, 9.5],
    pool: [80, level, 12],
    calm: [69, level, 10.5],
    ...Object.fromEntries([75.5, 80, 84.5].map((x, i) => [`foot${i}`, [x, level + 2, 10]])),
  };
  const misty = await readPixels(tab, points, RADIUS);
  await switchOf(tab, 'mist')(false);
  const clear = await readPixels(tab, points, RADIUS);
  expect
    .soft(whiteShare(clear.sheet) - whiteShare(clear.lip), 'white water under a clear lip')
    .toBeGreaterThan(0.3);
  expect.soft(streakiness(clear.sheet), 'ropes down the sheet').toBeGreaterThan(1.8);
  expect.soft(whiteShare(clear.pool), 'foam in the pool').toBeGreaterThan(0.15);
  expect.soft(whiteShare(clear.pool), 'holes in that foam').toBeLessThan(0.97);
  expect.soft(whiteShare(clear.calm), 'foam on calm water').toBe(0);
  const atFoot = ({ foot0, foot1, foot2 }: typeof clear) =>
    mean([...foot0, ...foot1, ...foot2].map(brightness));
  expect.soft(atFoot(misty) - atFoot(clear), 'mist at the foot').toBeGreaterThan(4);
  await tab.ask(showParticles, true);
}

/** Call this with mist off, whose puffs would blur the drops. */
async function expectStreaks(tab: Tab, bot) {
  await tab.lookAt([70, 7, 12], [70, 7, 19]);
  await tab.setDrawing(false);
  await bot.place({ kind: 'fountain', at: [70, 4, 12], speed: 16, lean: 0 });
  await tab.setDrawing(true);
  const jet = async () => {
    const { left, right } = await readPixels(tab, { left: [70.1, 7, 12.5], right: [70.9, 7, 12.5] }, RADIUS);
    return Math.min(streakiness(left), streakiness(right));
  };
  await eventually(jet).toBeGreaterThan(3);
}

/** Drives the page's own copy of the boat at full throttle for two seconds, while the world stays paused. */
const driveBoat = ({ view }, helm) => {
  const { boatParts } = view.fixtureMeshes.entries.get('Boat');
  for (let i = 0; i < 40; i++) boatParts.update(50, 1, { helm, isCrewed: true, isAfloat: true });
};

async function expectWake(tab: Tab, bot) {
  await tab.setDrawing(false);
  await bot.place({ id: 'Boat', kind: 'boat', at: [89, 2, 26] });
  await tab.until(({ view }) => view.fixtureMeshes.meshOf('Boat') !== undefined);
  const [x, y, z] = bot.world.boat('Boat').position;
  await tab.ask(driveBoat, [HELM_STEPS, 0]);
  await tab.lookAt([x, y, z], [x, y + 14, z + 1]);
  await tab.setDrawing(true);
  const { astern, ahead } = await readPixels(tab, { astern: [x, y, z - 3], ahead: [x, y, z + 3] }, RADIUS);
  expect.soft(whiteShare(astern) - whiteShare(ahead), 'a wake behind a boat').toBeGreaterThan(0.08);
}

/** A dam break on a red table has a straight front, so only the foam's pattern can make its outline wander. */
async function expectTornEdge(tab: Tab, bot) {
  await tab.setDrawing(false);
  await bot.edit(add([64, 20, 9], [95, 26, 31], RED));
  await bot.edit({ tool: 'remove', shape: box([65, 21, 10], [94, 26, 13]) });
  await bot.edit({ tool: 'flood', shape: box([65, 21, 10], [94, 25, 13]) });
  await bot.edit({ tool: 'remove', shape: box([65, 21, 14], [94, 26, 30]) });
  await tab.ask(showParticles, false);
  await stepUndrawn(tab, bot, 18);
  await tab.lookAt([80, 21, 20], [80, 39, 20.01]);
  await tab.setDrawing(true);
  const radius = 70;
  const side = 2 * radius + 1;
  const { front } = await readPixels(tab, { front: [80, 21, 20] }, radius);
  // Even a film of water hides some of the table's red.
  const reaches = Array.from({ length: side }, (_, x) =>
    front.findLastIndex(({ red, blue }, i) => i % side === x && blue > red / 3),
  ).map((i) => Math.floor(i / side));
  expect.soft(Math.min(...reaches), 'water all along the front').toBeGreaterThan(0);
  expect.soft(Math.max(...reaches), 'dry ground before it').toBeLessThan(side - 1);
  expect.soft(Math.max(...reaches) - Math.min(...reaches), 'the tears in its edge').toBeGreaterThan(3);
  await tab.ask(showParticles, true);
}

/** Leaves the world paused, in daylight, with every effect on. */
export async function expectFoam(tab: Tab, bot) {
  await tab.ask(freezeRipples, true);
  await expectWaterfall(tab, bot);
  await expectStreaks(tab, bot);
  await expectWake(tab, bot);
  await expectTornEdge(tab, bot);
  await switchOf(tab, 'mist')(true);
  await tab.ask(freezeRipples, false);
}
