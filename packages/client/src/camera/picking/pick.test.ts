import { applyCommand } from '@spillway/shared/edits/apply';
import { seededRandom } from '@spillway/shared/mix';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { fineScene } from '@spillway/shared/testing/scenes';
import { voxelAt } from '@spillway/shared/voxels/voxels';
import { Ray, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { pick } from './pick';

const rayFrom = (from, to) =>
  new Ray(new Vector3(...from), new Vector3(...to).sub(new Vector3(...from)).normalize());

test('a ray meets a face of a voxel, with only air before it', () => {
  const { voxels, grid } = randomCaveWorld(3);
  const random = seededRandom(1);
  for (let i = 0; i < 200; i++) {
    const from = [200 * random() - 80, grid.size[1] + 50 * random(), 200 * random() - 80];
    const ray = rayFrom(from, [grid.size[0] * random(), 0, grid.size[2] * random()]);
    const { cell, normal, point } = pick(voxels, ray);
    const cellAt = (distance) => ray.at(distance, new Vector3()).toArray().map(Math.floor);
    const distance = point.distanceTo(ray.origin);

    expect(cell[1] === -1 || voxelAt(voxels, ...cell) !== 0).toBe(true);
    expect(cellAt(distance + 1e-7)).toEqual(cell);
    expect(cellAt(distance - 1e-7)).toEqual(cell.map((value, axis) => value + normal[axis]));
    const before = Array.from({ length: 20 * distance }, (_, step) => voxelAt(voxels, ...cellAt(step / 20)));
    expect(Math.max(...before)).toBe(0);
  }
});

test('a ray from any side crosses empty chunks, and hits a lone voxel on the corner of one', () => {
  const world = generateWorld({ terrain: 'empty', size: [150, 140, 130] });
  applyCommand(world, { tool: 'add', shape: { sphere: [64, 63, 95], radius: 0 }, color: '#fff' });
  const random = seededRandom(2);
  for (let i = 0; i < 200; i++) {
    const to = [64, 63, 95].map((at) => at + random());
    // Some run along an axis.
    const from = to.map((at, axis) => (i % 6 === axis ? at : at + 300 * random() - (axis === 1 ? 60 : 150)));
    expect(pick(world.voxels, rayFrom(from, to))?.cell).toEqual([64, 63, 95]);
  }
});

test('an empty world has a floor to build on, and nothing beside or above it', () => {
  const { voxels } = generateWorld({ terrain: 'empty', size: [16, 16, 16] });
  expect(pick(voxels, rayFrom([3.5, 40, 4.5], [3.5, 0, 4.5]))).toMatchObject({
    cell: [3, -1, 4],
    normal: [0, 1, 0],
  });
  expect(pick(voxels, rayFrom([8, 40, 8], [16.2, 0, 8]))).toBeNull();
  expect(pick(voxels, rayFrom([8, 4, 8], [9, 40, 8]))).toBeNull();
});

test('frozen voxels do not show later edits', () => {
  const world = generateWorld({ terrain: 'empty', size: [16, 16, 16] });
  const add = (y) =>
    applyCommand(world, { tool: 'add', shape: { sphere: [3, y, 4], radius: 0 }, color: '#fff' });
  add(2);
  const frozen = world.voxels.freeze();
  add(9);
  const down = rayFrom([3.5, 40, 4.5], [3.5, 0, 4.5]);
  expect([frozen, world.voxels].map((voxels) => pick(voxels, down).cell[1])).toEqual([2, 9]);
});

test.each([0.5, 3.5, 32.5])('a ray meets a fine bed of %f at its own height', (height) => {
  const { voxels } = fineScene([64, 40, 16], () => height);
  const { cell, air, point } = pick(voxels, rayFrom([-20, height + 5, 3], [40.5, height, 8.5]));
  expect([cell, air]).toEqual([
    [40, height - 1.5, 8],
    [40, height - 0.5, 8],
  ]);
  expect(point.distanceTo(new Vector3(40.5, height, 8.5))).toBeLessThan(1e-9);
});
