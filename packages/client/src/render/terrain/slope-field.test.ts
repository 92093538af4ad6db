import { applyCommand } from '@spillway/shared/edits/apply';
import { add, scene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { followFloors, writeSlopes } from './slope-field';

test('steps get the normal of their slope, which a tower among them neither has nor disturbs', () => {
  const steps = Array.from({ length: 32 }, (_, y) => add([2 * y, y, 0], [63, y, 31]));
  const { basins } = scene([64, 48, 32], ...steps, add([44, 0, 20], [44, 40, 20]));
  const texels = new Uint8Array(4 * 64 * 32);
  for (const tile of [0, 1]) writeSlopes(basins, tile, 1, texels);
  const at = (x: number, z: number) => [...texels.subarray(4 * (z * 64 + x), 4 * (z * 64 + x + 1))];
  const tilt = Math.round(128 - 127 * Math.sin(Math.atan(1 / 2)));
  for (const [x, z] of [
    [30, 8],
    [31, 8],
    [32, 8],
    [33, 8],
    [46, 20],
  ])
    expect(at(x, z)).toEqual([tilt, 128, (x >> 1) + 1, 255]);
  expect([at(44, 20)[3], at(45, 20)[3]]).toEqual([0, 0]);
});

test('an edit marks exactly the tiles whose slopes can read it', () => {
  const world = scene([64, 16, 64]);
  const floors = new Int32Array(world.grid.columnCount).fill(-1);
  const marked = () => followFloors(world.basins, 0, floors);
  expect([marked(), marked()]).toEqual([[0, 1, 2, 3], []]);
  for (const [x, z, tiles] of [
    [27, 27, [0]],
    [28, 5, [0, 1]],
    [5, 28, [0, 2]],
  ] as const) {
    applyCommand(world, add([x, 0, z], [x, 3, z]));
    expect(marked()).toEqual(tiles);
  }
});
