import { applyCommand } from '@spillway/shared/edits/apply';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { add, type Vec3 } from '@spillway/shared/vector';
import { expect, test } from 'vitest';
import { behindGlass } from './behind-glass';

/** Aims at the cell (8, 2, z) of a wall that starts there and runs south, with a letter for each voxel's material. */
function airBeyond(wall: string, normal: Vec3 = [0, 0, -1], z = 4): Vec3 {
  const world = generateWorld({ terrain: 'empty', size: [16, 16, 16] });
  [...wall].forEach((letter, i) => {
    const material = letter === 'g' ? 'glass' : 'matte';
    applyCommand(world, {
      tool: 'add',
      shape: { sphere: [8, 2, z + i], radius: 0 },
      color: '#fff',
      material,
    });
  });
  const voxel: Vec3 = [8, 2, z];
  return behindGlass(world.voxels, world.palette, { voxel, air: add(voxel, normal), normal }).air;
}

test('an aim passes through a pane of glass', () => {
  expect(airBeyond('g')).toEqual([8, 2, 5]);
  expect(airBeyond('ggg')).toEqual([8, 2, 7]);
});

test('an aim stays in front of a solid wall, a block of glass, a glass floor, and a pane at the rim', () => {
  for (const wall of ['m', 'gm', 'gggg']) expect(airBeyond(wall)).toEqual([8, 2, 3]);
  expect(airBeyond('g', [0, 1, 0])).toEqual([8, 3, 4]);
  expect(airBeyond('g', [0, 0, -1], 15)).toEqual([8, 2, 14]);
});
