import { seededRandom } from '@spillway/shared/mix';
import { randomCaveWorld, randomPlanet } from '@spillway/shared/testing/random-worlds';
import { add, remove, scene } from '@spillway/shared/testing/scenes';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt } from '@spillway/shared/voxels/voxels';
import { PerspectiveCamera, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { nearRadiusOf, wayOut } from './clearance';
import { Ground } from './ground';

test('a camera in a cave stays there, and one in its roof comes back down into it', () => {
  const world = scene([16, 32, 16], add([0, 0, 0], [15, 19, 15]), remove([2, 4, 2], [13, 6, 13]));
  const ground = new Ground(world.voxels, null, world.space);
  expect(wayOut(ground, new Vector3(8, 5, 8), 0.4)).toBeNull();
  expect(wayOut(ground, new Vector3(8, 7.1, 8), 0.4)?.y).toBeCloseTo(-0.5, 2);
  expect(wayOut(ground, new Vector3(8, 18, 8), 0.4)?.y).toBeCloseTo(2.4, 1);
});

test.each([1, 2])('from anywhere, the way out leaves the eye and the near plane in air (seed %i)', (seed) => {
  const { voxels, grid, space } = seed % 2 === 0 ? randomPlanet(seed) : randomCaveWorld(seed);
  const [random, ground] = [seededRandom(seed), new Ground(voxels, null, space)];
  const camera = new PerspectiveCamera(42, 2, 0.3, 8000);
  let buried = 0;
  for (let i = 0; i < 200; i++) {
    const [x, y, z] = grid.size.map((size) => random() * size);
    camera.position.fromArray(space.toDrawn([x, y, z]));
    camera.rotation.set(7 * random(), 7 * random(), 0);
    const offset = wayOut(ground, camera.position, nearRadiusOf(camera));
    if (offset) buried++;
    camera.position.add(offset ?? new Vector3());
    camera.updateMatrixWorld();
    const corners = [-1, 1].flatMap((u) => [-1, 1].map((v) => new Vector3(u, v, -1).unproject(camera)));
    for (const point of [camera.position, ...corners]) {
      const [cellX, cellY, cellZ] = space.fromDrawn(point.toArray()).map(Math.floor);
      expect(voxelAt(voxels, cellX, cellY, cellZ)).toBe(AIR);
    }
  }
  expect(buried).toBeGreaterThan(20);
});
