import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { depthsAt, imbalance, pour } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { voxelAt } from '../../voxels/voxels';
import { worldFromModel } from './from-model';

const block = (size: Vec3) => ({
  size,
  cells: new Uint8Array(size[0] * size[1] * size[2]).fill(1),
  palette: [0x808080],
});

test('a model stands in the middle of the floor, with room round it and its palette as it was', () => {
  const palette = [0x1ff0000, 0x00ff00, 0x00ff00, 0x30000ff];
  const model = { ...block([100, 70, 2]), palette };
  model.cells[model.cells.length - 1] = 4;
  const { grid, voxels, palette: kept } = worldFromModel(model, 'Wall');
  expect(grid.size).toEqual([132, 86, 64]);
  expect(kept.entries).toEqual(palette);
  const cells: Vec3[] = [
    [15, 0, 31],
    [16, 0, 30],
    [16, 0, 31],
    [115, 69, 32],
    [115, 70, 32],
  ];
  expect(cells.map((cell) => voxelAt(voxels, ...cell))).toEqual([0, 0, 1, 4, 0]);
});

test('a model holds water, on top and underneath', () => {
  const world = worldFromModel(
    { ...block([1, 1, 1]), placement: { size: [16, 16, 16], at: [3, 4, 5] } },
    'Roof',
  );
  applyCommand(world, pour([3, 0, 5], [3, 6, 5]));
  expect(depthsAt(world, 3, 5)).toEqual([2, 4]);
  world.step(10);
  expect(imbalance(world)).toBe(0);
});

test('the margin gives way at the limits, and a placement that cannot hold the model is ignored', () => {
  expect(worldFromModel(block([1020, 250, 1]), 'Large').grid.size).toEqual([1024, 256, 64]);
  for (const size of [
    [16, 16, 16],
    [5000, 16, 16],
  ] as const) {
    expect(
      worldFromModel({ ...block([9, 1, 1]), placement: { size, at: [8, 0, 0] } }, 'Moved').grid.size,
    ).toEqual([64, 64, 64]);
  }
});

test('a model that is too high, or too hollow, is refused', () => {
  expect(() => worldFromModel(block([1, 257, 1]), 'Mast')).toThrow(
    'This model is 257 voxels high; the limit is 256.',
  );
  const shelves = block([64, 256, 64]);
  shelves.cells = shelves.cells.map((_, i) => i % 2);
  expect(() => worldFromModel(shelves, 'Shelves')).toThrow(
    /524,288 pockets of air under a roof; the limit is 500,000/,
  );
});

test('a full palette gives new colours the entries that its voxels do not use, from the end', () => {
  const entries = Array.from({ length: 255 }, (_, i) => 0x010101 * i);
  const cells = Uint8Array.of(1, 255);
  const { palette } = worldFromModel({ size: [2, 1, 1], cells, palette: entries }, 'Greys');
  expect([0x070707, 0xff0000, 0x00ff00, 0xff0000].map((rgb) => palette.voxelFor(rgb))).toEqual([
    8, 254, 253, 254,
  ]);
  expect([1, 8, 9, 254, 255].map((voxel) => palette.rgbOf(voxel))).toEqual([
    0, 0x070707, 0x080808, 0xff0000, 0xfefefe,
  ]);
});
