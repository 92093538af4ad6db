import { expect, test } from 'vitest';
import { WorldBuilder } from '../../terrain/world-builder';
import { sandScene } from '../../testing/sand-scenes';
import { readHeightmapPng } from './png';
import { writeHeightmap } from './write';

const landscapeOf = (height: number) =>
  new WorldBuilder({
    name: 'Test',
    size: [40, height, 16],
    origin: { generator: 'test', version: 1, seed: 0 },
    scale: null,
  });

test.each([51, 256])('a pixel is the top of its column, under water too, in a world %i high', (height) => {
  const builder = landscapeOf(height);
  builder.fillRun(35, 2, 0, 7, '#888');
  builder.fillRun(1, 9, 20, 21, '#888');
  builder.fillRun(39, 15, 0, height, '#888');
  const map = readHeightmapPng(writeHeightmap(builder.finish(() => 10)));
  const expected = new Float32Array(40 * 16);
  expected[2 * 40 + 35] = Math.round((7 * 65535) / height);
  expected[9 * 40 + 1] = Math.round((21 * 65535) / height);
  expected[15 * 40 + 39] = 65535;
  expect(map).toMatchObject({ width: 40, height: 16, values: expected });
});

test('an empty world says that there is nothing to export', () => {
  expect(() => writeHeightmap(landscapeOf(16).finish())).toThrow(/nothing to export/);
});

test('a pixel is the top of the sand, to a fraction of a voxel', () => {
  const world = sandScene([16, 16, 16], { ground: () => 2, sand: (x) => x / 8 });
  const { values } = readHeightmapPng(writeHeightmap(world));
  for (let x = 0; x < 16; x++) expect(values[x]).toBe(Math.round(((2 + x / 8) * 65535) / 16));
});
