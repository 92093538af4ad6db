import { Landscape } from '@spillway/shared/terrain/landscape';
import { cellsIn } from '@spillway/shared/testing/cells';
import { oceanScene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { fitGate } from './gate-fit';

function ground(heightAt) {
  const origin = { generator: 'test', version: 1, seed: 0 };
  const landscape = new Landscape({ name: 'Ground', size: [40, 32, 40], origin, scale: null });
  landscape.layGround((x, z) => [[heightAt(x, z), '#888']]);
  return landscape.finish().voxels;
}

test('a gate spans a valley from bank to bank at its top, and reaches down to the bed', () => {
  const voxels = ground((x) => 2 + Math.abs(x - 20));
  expect(fitGate(voxels, [21, 3, 9], 4)).toEqual([
    [
      [16, 2, 9],
      [24, 6, 9],
    ],
  ]);
});

test('in a ditch it is no higher than the banks', () => {
  const voxels = ground((x, z) => (z >= 10 && z <= 12 ? 2 : 5));
  expect(fitGate(voxels, [7, 2, 11], 9)).toEqual([
    [
      [7, 2, 10],
      [7, 4, 12],
    ],
  ]);
});

test('on open ground it stands free, inside the world', () => {
  expect(
    fitGate(
      ground(() => 2),
      [2, 2, 11],
      3,
    ),
  ).toEqual([
    [
      [0, 2, 11],
      [7, 4, 11],
    ],
  ]);
});

test('on a planet it goes on across a seam, as a second gate', () => {
  const { voxels, grid } = oceanScene(0);
  const boxes = fitGate(voxels, [33, 0, 16], 2);
  const columns = boxes.flatMap((box) => cellsIn(grid, { box }).map(([x, , z]) => grid.columnAt(x, z)));
  const line = [grid.columnAt(38, 16)];
  while (line.length < 11) line.push(grid.beside(line.at(-1), 2));
  expect(boxes).toHaveLength(2);
  expect(new Set(columns)).toEqual(new Set(line));
});
