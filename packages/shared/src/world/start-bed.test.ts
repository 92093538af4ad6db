import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { unpackDeflated } from '../packing';
import { putSand, sandScene } from '../testing/sand-scenes';
import { add, remove } from '../testing/scenes';
import { ONE } from '../water/units';
import { openImage, takeImage } from './image';
import { createSimulation } from './simulation';
import { fillAt } from './start-bed';

/** A lake in the first of three tiles, a bank of sand in the second, and bare land in the third. */
const shore = () =>
  sandScene([96, 16, 16], {
    ground: (x) => (x < 32 ? 2 : 6),
    sand: (x) => (x >= 40 && x < 56 ? 0.25 : 0),
    water: () => 5,
  });

const fillsOf = (world, ...xs) => xs.map((x) => fillAt(world, world.grid.columnAt(x, 8)) / ONE);

test('cut and fill is measured from the first bed, under water and under sand too, in a reopened world as well', () => {
  const world = shore();
  applyCommand(world, add([3, 2, 8]));
  putSand(world, [5, 2, 8], 0.5);
  applyCommand(world, remove([7, 1, 8]));
  applyCommand(world, remove([48, 4, 8], [48, 5, 8]));
  applyCommand(world, remove([70, 5, 8]));
  const reopened = openImage(takeImage(world)).world;
  for (const each of [world, reopened, openImage(takeImage(reopened)).world])
    expect(fillsOf(each, 1, 3, 5, 7, 44, 48, 70, 72)).toEqual([0, 1, 0.5, -1, 0, -2, -1, 0]);
});

test('a tile that has not arrived shows no change', () => {
  expect(fillsOf(createSimulation(shore().spec), 1, 70)).toEqual([0, 0]);
});

test('only a tile that began with sand, or whose first bed is no longer there to see, stores it', () => {
  const world = shore();
  const stored = () => takeImage(world).land.map((bytes) => unpackDeflated(bytes).length > 3);
  expect(stored()).toEqual([false, true, false]);
  applyCommand(world, add([70, 6, 8]));
  expect(stored()).toEqual([false, true, false]);
  applyCommand(world, add([3, 2, 8]));
  expect(stored()).toEqual([true, true, false]);
});
