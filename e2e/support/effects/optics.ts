/** This part of the scene lies from x = 0 to 31: a pool before a red wall, with a striped corner and a green post. */
import { expect } from 'vitest';
import { box } from '../harness';
import { brightness, readColors, readPixels } from '../picture';
import { isGreen } from '../showroom';
import type { Color, Tab } from '../tab';
import { add, freezeRipples, switchOf, WHITE } from './scene';

const LEVEL = 4;

export const OPTICS_EDITS = [
  add([0, 0, 0], [31, LEVEL, 31], WHITE),
  { tool: 'remove', shape: box([1, 1, 1], [30, LEVEL, 30]) },
  add([1, LEVEL, 0], [30, 16, 0], '#e02020'),
  ...[18, 20, 22, 24].map((x) => add([x, 0, 14], [x, 0, 28], '#181818')),
  add([15, 1, 23], [15, 8, 23], '#20e020'),
  { tool: 'flood', shape: box([1, 1, 1], [30, LEVEL - 1, 30]) },
];

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const redness = (pixels: Color[]) => mean(pixels.map(({ red, green }) => red - green));
const difference = (a: Color[], b: Color[]) =>
  mean(a.map((pixel, i) => Math.abs(brightness(pixel) - brightness(b[i]))));

function contrast(pixels: Color[]) {
  const average = mean(pixels.map(brightness));
  return Math.sqrt(mean(pixels.map((pixel) => (brightness(pixel) - average) ** 2)));
}

/** Holds the eye where it is put, as the usual controls do not look steeply up. */
const freeEye = ({ rig }, isFree) => {
  if (!isFree) return void delete rig.update;
  rig.update = () => {
    rig.camera.lookAt(rig.target);
    rig.camera.updateMatrixWorld();
    return false;
  };
};

async function expectFromAbove(tab: Tab) {
  await tab.lookAt([15.5, 3, 17], [15.5, 13, 38]);
  const points = { mirror: [10, LEVEL, 8], bed: [10, 1, 19], stripes: [21, 1, 20], post: [15.5, 5.5, 24] };
  const read = () => readPixels(tab, points, 12);
  const without = async (effect: string) => {
    await switchOf(tab, effect)(false);
    const pixels = await read();
    await switchOf(tab, effect)(true);
    return pixels;
  };
  const all = await read();
  const unmirrored = await without('reflections');
  expect.soft(redness(all.mirror) - redness(unmirrored.mirror), "the wall's reflection").toBeGreaterThan(20);

  const unlit = await without('caustics');
  expect.soft(contrast(all.bed) - contrast(unlit.bed), 'caustics on the bed').toBeGreaterThan(2);

  const unbent = await without('refraction');
  expect.soft(difference(all.stripes, unbent.stripes), 'the displaced stripes').toBeGreaterThan(3);
  const green = ({ post }: typeof all) => post.filter(isGreen).length;
  expect.soft(green(unbent), 'the post').toBeGreaterThan(100);
  expect.soft(green(all) - green(unbent), 'a halo round the post').toBeLessThan(5);
}

async function expectFromBelow(tab: Tab) {
  // The critical angle is 41° over the horizon. These points are 57° and 25° over it.
  await tab.lookAt([8, LEVEL, 22.7], [8, 2, 25]);
  const { window, mirror } = await readColors(tab, { window: [8, LEVEL, 23.7], mirror: [8, LEVEL, 20.7] });
  expect.soft(window.red - mirror.red, "the sky in Snell's window").toBeGreaterThan(30);

  // With the eye just under the surface, the top of the picture is still in the air.
  const crossing = async (height: number) => {
    await tab.lookAt([8, height, 0], [8, height, 14]);
    return readColors(tab, { wall: [8, LEVEL + 3, 1], sunk: [8, 2, 1] });
  };
  const [over, under] = [await crossing(LEVEL + 0.02), await crossing(LEVEL - 0.02)];
  for (const name of ['wall', 'sunk'])
    expect.soft(difference([over[name]], [under[name]]), `${name}, across the waterline`).toBeLessThan(6);
  expect.soft(redness([under.wall]), 'the wall, from the waterline').toBeGreaterThan(100);
  expect.soft(redness([over.sunk]), 'the murk, from the waterline').toBeLessThan(-30);
}

/** Leaves the world paused, in daylight, with every effect on. */
export async function expectOptics(tab: Tab) {
  await tab.ask(freezeRipples, true);
  await tab.ask(freeEye, true);
  await expectFromAbove(tab);
  await expectFromBelow(tab);
  await tab.ask(freeEye, false);
  await tab.ask(freezeRipples, false);
}
