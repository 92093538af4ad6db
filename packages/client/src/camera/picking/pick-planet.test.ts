import { coordinatesOf } from '@spillway/shared/angles';
import { seededRandom } from '@spillway/shared/mix';
import { add, oceanScene, remove } from '@spillway/shared/testing/scenes';
import { Ray, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { mapSpaceOf } from '../map-space';
import { floorLevel, pickOnGlobe, pickOnMap, pickThroughSea } from './pick-planet';

const CRUST = add([0, 0, 0], [95, 3, 63]);

function rayBetween(space, from, to) {
  const [origin, goal] = [from, to].map((point) => new Vector3(...space.toDrawn(point)));
  return new Ray(origin, goal.sub(origin).normalize());
}

test('a slanting ray from orbit hits the voxel that it is aimed at, on any face', () => {
  const { voxels, space } = oceanScene(0, CRUST);
  const random = seededRandom(1);
  for (let i = 0; i < 100; i++) {
    const [x, z] = [96, 64].map((length) => Math.floor(random() * length));
    const goal = new Vector3(...space.toDrawn([x + 0.5, 4, z + 0.5]));
    const origin = new Vector3(random(), random(), random()).setLength(25).addScaledVector(goal, 3);
    const hit = pickOnGlobe(voxels, space, new Ray(origin, goal.clone().sub(origin).normalize()));
    expect(hit).toMatchObject({ cell: [x, 3, z], air: [x, 4, z], normal: [0, 1, 0] });
    expect(hit.point.distanceTo(goal)).toBeLessThan(0.001);
  }
});

test('through a deep sea a ray picks the bed under the spot of the surface that is aimed at', () => {
  const { voxels, space } = oceanScene(0, CRUST);
  const random = seededRandom(2);
  let astray = 0;
  for (let i = 0; i < 100; i++) {
    const [x, z] = [96, 64].map((length) => Math.floor(random() * length));
    const goal = new Vector3(...space.toDrawn([x + 0.5, 20, z + 0.5]));
    const origin = new Vector3(random(), random(), random()).setLength(35).addScaledVector(goal, 3);
    const ray = new Ray(origin, goal.clone().sub(origin).normalize());
    expect(pickThroughSea(voxels, space, ray, 20)).toMatchObject({ cell: [x, 3, z], air: [x, 4, z] });
    if (pickOnGlobe(voxels, space, ray)?.cell.join() !== [x, 3, z].join()) astray++;
  }
  expect(astray).toBeGreaterThan(50);
});

test('a ray picks the ground that can be seen: a cliff over the sea, shallows, and all from under water', () => {
  const { voxels, space } = oceanScene(0, CRUST, add([16, 4, 8], [16, 28, 24]));
  for (const [from, to, seaLevel] of [
    [[10, 30, 16.5], [16, 22.5, 16.5], 20],
    [[5, 15, 16.5], [10.5, 4, 16.5], 6],
    [[5, 15, 16.5], [10.5, 4, 16.5], 20],
  ]) {
    const { cell } = pickThroughSea(voxels, space, rayBetween(space, from, to), seaLevel);
    expect(cell).toEqual([Math.floor(to[0]), Math.ceil(to[1]) - 1, 16]);
  }
});

test('the air in front of a wall on a turned seam is on the other face', () => {
  const { voxels, space, grid } = oceanScene(0, CRUST, add([0, 4, 8], [0, 20, 12]));
  const [beside, further] = [-1, -3].map((dx) => grid.columnFrom(grid.columnAt(0, 10), dx, 0));
  const ray = rayBetween(space, [grid.xOf(further) + 0.5, 10.5, grid.zOf(further) + 0.5], [0.01, 10.5, 10.5]);
  expect(pickOnGlobe(voxels, space, ray)).toMatchObject({
    cell: [0, 10, 10],
    air: [grid.xOf(beside), 10, grid.zOf(beside)],
    normal: [-1, 0, 0],
  });
});

test('a ray hits the core where there is no ground, and nothing if it passes by or points away', () => {
  const { voxels, space } = oceanScene(0);
  const pickFrom = (x, z) =>
    pickOnGlobe(voxels, space, new Ray(new Vector3(x, 0.2, z), new Vector3(0, 0, -1)));
  expect(pickFrom(0.2, 90).cell[1]).toBe(-1);
  expect([pickFrom(24, 90), pickFrom(60, 90), pickFrom(0, -90)]).toEqual([null, null, null]);
});

test('the map has north at the top and east to the right', () => {
  const { voxels, grid } = oceanScene(0, CRUST);
  const pickAt = (x, z) => pickOnMap(voxels, mapSpaceOf(grid), new Ray(new Vector3(x, 400, z)));
  const [x, y, z] = pickAt(96, 16).air;
  const [latitude, longitude] = coordinatesOf(grid.globe.rayAt(x + 0.5, z + 0.5));
  expect(Math.hypot(latitude - 45, longitude - 90)).toBeLessThan(3);
  expect(y).toBe(4);
  expect([pickAt(129, 16), pickAt(96, -1)]).toEqual([null, null]);
});

test('the floor is that of the cave that a cell is in, or the next one up', () => {
  const { voxels } = oceanScene(0, add([5, 0, 5], [5, 11, 5]), remove([5, 3, 5], [5, 6, 5]));
  expect([-9, 1, 5, 8, 99].map((y) => floorLevel(voxels, [5, y, 5]))).toEqual([3, 3, 3, 12, 12]);
});
