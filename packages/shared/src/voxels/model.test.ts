import { expect, test } from 'vitest';
import { seededRandom } from '../mix';
import { allCells } from '../testing/cells';
import { randomModel } from '../testing/random-edits';
import { add, scene } from '../testing/scenes';
import type { Vec3 } from '../vector';
import { cellIndex, combine, cutModel, flipAlong, type Model, orientModel, turnAbout } from './model';

const model = randomModel(seededRandom(1), [2, 3, 4], 200);

test.each<[string, Model, Vec3, (cell: Vec3) => Vec3]>([
  [
    'a turn about x takes +y to +z',
    orientModel(model, turnAbout(0)),
    [2, 4, 3],
    ([x, y, z]) => [x, 3 - z, y],
  ],
  [
    'a turn about y takes +z to +x',
    orientModel(model, turnAbout(1)),
    [4, 3, 2],
    ([x, y, z]) => [z, y, 1 - x],
  ],
  [
    'a turn about z takes +x to +y',
    orientModel(model, turnAbout(2)),
    [3, 2, 4],
    ([x, y, z]) => [2 - y, x, z],
  ],
  ['a flip of x reverses x', orientModel(model, flipAlong(0)), [2, 3, 4], ([x, y, z]) => [1 - x, y, z]],
  ['a flip of y reverses y', orientModel(model, flipAlong(1)), [2, 3, 4], ([x, y, z]) => [x, 2 - y, z]],
  ['a flip of z reverses z', orientModel(model, flipAlong(2)), [2, 3, 4], ([x, y, z]) => [x, y, 3 - z]],
])('%s', (_, moved, size, goesTo) => {
  expect(moved.size).toEqual(size);
  expect(allCells(model.size).map((cell) => moved.cells[cellIndex(size, ...goesTo(cell))])).toEqual([
    ...model.cells,
  ]);
});

test('a combined orientation does what its parts do in turn', () => {
  const steps = [turnAbout(1), flipAlong(0), turnAbout(0), turnAbout(1), turnAbout(2)];
  expect(orientModel(model, steps.reduce(combine))).toEqual(steps.reduce(orientModel, model));
});

test('a cut holds what is in its box, and air where that leaves the world', () => {
  const { voxels, palette } = scene([16, 16, 16], add([0, 0, 4], [0, 0, 9]));
  expect(
    cutModel(voxels, palette, [
      [-1, 0, 3],
      [0, 1, 4],
    ]),
  ).toEqual({
    size: [2, 2, 2],
    cells: Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 0),
    palette: [0x8a8f98],
  });
});
