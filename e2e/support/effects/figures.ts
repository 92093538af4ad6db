/** The figures stand over and in the pool of `optics.ts`, and are taken away again. */
import { expect } from 'vitest';
import { readColors } from '../picture';
import type { Color, Tab } from '../tab';

const POINTS = {
  shirt: [6.5, 4.85, 24.17],
  face: [6.72, 5.22, 24.27],
  hair: [9.5, 5.47, 24.29],
  sunkCap: [8.15, 2.78, 26.5],
  swimmersCap: [9.85, 4.78, 26.55],
};

/** One red figure faces the camera, one faces away, one stands on the pool's bed, and one swims too high. */
const showFigures = ({ view }, isShown) =>
  [
    { position: [6.5, 4, 24], heading: 0 },
    { position: [9.5, 4, 24], heading: Math.PI },
    { position: [8, 1, 26.5], heading: 0 },
    { position: [9.7, 7, 26.5], heading: 0, stance: 'swimming' },
  ].forEach((pose, i) =>
    view.figures.set(100 + i, isShown ? { stance: 'standing', pitch: 0, ...pose } : null, 0xff2020),
  );

const redness = ({ red, green }: Color) => red - green;

export async function expectFigures(tab: Tab) {
  await tab.lookAt([8, 4.2, 25], [8, 8, 31]);
  const without = await readColors(tab, POINTS);
  await tab.ask(showFigures, true);
  const { shirt, face, hair, sunkCap, swimmersCap } = await readColors(tab, POINTS);
  await tab.ask(showFigures, false);
  const all = JSON.stringify({ shirt, face, hair, sunkCap, swimmersCap, without });
  expect.soft(redness(shirt) - redness(without.shirt), `the player's colour in ${all}`).toBeGreaterThan(100);
  expect.soft(face.red - hair.red, `a face, and the back of a head, in ${all}`).toBeGreaterThan(80);
  expect.soft(redness(sunkCap) - redness(without.sunkCap), `a sunk figure in ${all}`).toBeGreaterThan(40);
  const lowered = redness(swimmersCap) - redness(without.swimmersCap);
  expect.soft(lowered, `a swimmer at the surface in ${all}`).toBeGreaterThan(100);
  expect.soft(redness(shirt) - redness(sunkCap), `the water's tint in ${all}`).toBeGreaterThan(30);
}
