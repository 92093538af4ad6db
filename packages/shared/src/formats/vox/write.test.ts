import { Box3 } from 'three';
import { VOXLoader } from 'three/addons/loaders/VOXLoader.js';
import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { seededRandom } from '../../mix';
import { GRASS } from '../../sand/layer';
import { worldFromModel } from '../../terrain/import/from-model';
import { randomInteger } from '../../testing/random-edits';
import { putSand, sandScene } from '../../testing/sand-scenes';
import { add, box, scene } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { hexFromRgb, MATERIALS } from '../../voxels/palette';
import { voxelAt } from '../../voxels/voxels';
import { readVox } from './read';
import { writeVox } from './write';

test.each([
  [1, [41, 37, 19], 9],
  [2, [301, 20, 16], 300],
  [3, [17, 256, 270], 40],
] as [number, Vec3, number][])(
  'random world %i comes back with its size, voxels and palette',
  (seed, size, edits) => {
    const random = seededRandom(seed);
    const world = scene(size);
    for (let i = 0; i < edits; i++) {
      const [x, y, z] = size.map((side) => randomInteger(random, 1, side - 1));
      const [color, material] = [hexFromRgb(randomInteger(random, 0, 0xffffff)), MATERIALS[i % 4]];
      applyCommand(world, {
        tool: 'add',
        shape: { sphere: [x, y, z], radius: random() * 3 },
        color,
        material,
      });
    }
    const copy = worldFromModel(readVox(writeVox(world)), 'Copy');
    expect(copy.grid.size).toEqual(size);
    expect(copy.palette.entries).toEqual(world.palette.entries);
    expect(copy.voxels.hashes.all()).toEqual(world.voxels.hashes.all());
  },
);

test('a bar 300 long comes back 300 long', () => {
  const { size, cells } = readVox(writeVox(scene([320, 16, 16], add([7, 3, 5], [306, 3, 5]))));
  expect(size).toEqual([300, 1, 1]);
  expect([...cells]).toEqual(new Array(300).fill(1));
});

test('three.js finds the voxels where they were, about the middle of the floor, and in their colours', () => {
  const world = scene([320, 16, 16], add([6, 2, 4], [305, 3, 5]), {
    tool: 'add',
    shape: box([6, 4, 0], [7, 5, 1]),
    color: '#123456',
  });
  const { chunks, scene: loaded } = new VOXLoader().parse(writeVox(world).buffer as ArrayBuffer);
  const { min, max } = new Box3().setFromObject(loaded!);
  expect([min.toArray(), max.toArray()]).toEqual([
    [6 - 160, 2, 0 - 8],
    [306 - 160, 6, 6 - 8],
  ]);
  // The small cube is at the west end, at the top, and furthest north.
  const [{ data, palette }] = chunks;
  const cube = Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 4)]).filter(
    ([, , , index]) => palette[index] >>> 0 === 0xff563412,
  );
  expect(
    cube
      .map(([x, y, z]) => `${x}${y}${z}`)
      .sort()
      .join(' '),
  ).toBe('042 043 052 053 142 143 152 153');
});

test('an empty world has nothing to export', () => {
  expect(() => writeVox(scene([16, 16, 16]))).toThrow(/nothing to export/);
});

test('sand is rounded to voxels of its own colour, and the world keeps its palette', () => {
  const world = sandScene([16, 16, 16], { ground: () => 1, sand: (x) => [0.4, 0.6, 2.4][x] ?? 0 });
  putSand(world, [3, 1, 0], 2, GRASS);
  const { voxels, palette } = worldFromModel(readVox(writeVox(world)), 'Copy');
  const colorsOver = (x: number) =>
    [1, 2, 3].flatMap((y) => voxelAt(voxels, x, y, 0) || []).map((voxel) => hexFromRgb(palette.rgbOf(voxel)));
  const [sand, grass] = ['#e3c98f', '#7fae4e'];
  expect([0, 1, 2, 3].map(colorsOver)).toEqual([[], [sand], [sand, sand], [sand, grass]]);
  expect(world.palette.entries).toHaveLength(1);
});
