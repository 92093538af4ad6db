import { seededRandom } from '@spillway/shared/mix';
import { oceanScene } from '@spillway/shared/testing/scenes';
import { Sphere, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { isBehindBall, pointsAround } from './bounds';

test("a chunk's sphere holds every corner of its cells, on each face", () => {
  const world = oceanScene(0);
  const random = seededRandom(3);
  for (let face = 0; face < 6; face++) {
    const [x, z] = world.grid.cornerOf(face);
    const sphere = new Sphere().setFromPoints(pointsAround(world, [x, 0, z], [x + 32, 32, z + 32]));
    for (let i = 0; i < 500; i++) {
      const [dx, y, dz] = [0, 1, 2].map(() => Math.floor(33 * random()));
      const point = new Vector3(...world.space.toDrawn([x + dx, y, z + dz], face));
      expect(sphere.distanceToPoint(point)).toBeLessThan(1e-9);
    }
  }
});

test('a ball hides what is wholly behind it, and nothing that sticks out or lies in front of it', () => {
  const isHidden = (x: number, z: number, eyeZ = 30): boolean =>
    isBehindBall(new Sphere(new Vector3(x, 0, z), 2), 10, new Vector3(0, 0, eyeZ));
  // Seen from 30 away, the edge of the ball's shadow is at x = 14.85 where z is −12.
  expect([isHidden(0, -12), isHidden(12, -12)]).toEqual([true, true]);
  expect([isHidden(14, -12), isHidden(0, 12), isHidden(0, -12, 5)]).toEqual([false, false, false]);
});
