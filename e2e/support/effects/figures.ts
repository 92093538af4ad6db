/** The figures stand over and in the pool of `optics.ts`, and are taken away again. */
import { expect } from 'vitest';
import { readColors } from '../picture';
import type { Color, Tab } from '../tab';

const POINTS = {
  shirt: [6.5, 4.85, 24.17],
  face: [6.72, 5.22, 24.27],
  hair: [9.5, 5.47, 24.29],
  sunkCap: [8.15, 2.78, 26.5],
};

/** One red figure faces the camera, one faces away, and one stands on the pool's bed. */
const showFigures = ({ view }, isShown) =>
  [
    { position: [6.5, 4, 24], heading: 0 },
    { position: [9.5, 4, 24], heading: Math.PI },
    { position: [8, 1, 26.5], heading: 0 },
  ].forEach((pose, i) =>
    view.figures.set(100 + i, isShown ? { ...pose, stance: 'standing', pitch: 0 } : null, 0xff2020),
  );

const redness = ({ red, green }: Color) => red - green;

export async function expectFigures(tab: Tab) {
  await tab.lookAt([8, 4.2, 25], [8, 8, 31]);
  const without = await readColors(tab, POINTS);
  await tab.ask(showFigures, true);
  const { shirt, face, hair, sunkCap } = await readColors(tab, POINTS);
  await tab.ask(showFigures, false);
  const all = JSON.stringify({ shirt, face, hair, sunkCap, without });
  expect.soft(redness(shirt) - redness(without.shirt), `the player's colour in ${all}`).toBeGreaterThan(100);
  expect.soft(face.red - hair.red, `a face, and the back of a head, in ${all}`).toBeGreaterThan(80);
  expect.soft(redness(sunkCap) - redness(without.sunkCap), `a sunk figure in ${all}`).toBeGreaterThan(40);
  expect.soft(redness(shirt) - redness(sunkCap), `the water's tint in ${all}`).toBeGreaterThan(30);
}
