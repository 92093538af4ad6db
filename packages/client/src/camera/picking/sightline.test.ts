import { applyCommand } from '@spillway/shared/edits/apply';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { add, oceanScene } from '@spillway/shared/testing/scenes';
import { Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { hasLineOfSight } from './sightline';

const sees = ({ voxels, palette, space }, ...ends) =>
  hasLineOfSight(voxels, palette, space, ...ends.map((point) => new Vector3(...space.toDrawn(point))));

test('a wall hides what is behind it, and glass does not', () => {
  const world = generateWorld({ terrain: 'empty', size: [32, 16, 32] });
  applyCommand(world, { ...add([8, 0, 0], [9, 9, 31]), material: 'glass' });
  applyCommand(world, add([20, 0, 0], [20, 9, 31]));
  const eye = [-20, 8, 16.5];
  expect([5, 15, 25].map((x) => sees(world, eye, [x, 2, 12]))).toEqual([true, true, false]);
  expect(sees(world, eye, [25, 14, 12])).toBe(true);
});

test('a wall on a planet hides what is behind it', () => {
  const world = oceanScene(0, add([0, 0, 0], [95, 3, 63]), add([16, 4, 4], [16, 20, 28]));
  expect([14, 19].map((x) => sees(world, [10, 12, 16], [x, 6, 16]))).toEqual([true, false]);
});
