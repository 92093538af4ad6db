import type { Vec3 } from '@spillway/shared/vector';
import type { World } from '@spillway/shared/world/world';
import { type Sphere, Vector3 } from 'three/webgpu';

/** What it takes to find where a world's cells are drawn. */
export type WorldShape = Pick<World, 'grid' | 'space'>;

/**
 * Returns 18 points in drawn space that outline a box of cells on one face: 3 × 3 on its bottom, and 3 × 3 on its top.
 */
export function pointsAround({ grid, space }: WorldShape, from: Vec3, to: Vec3): Vector3[] {
  const face = grid.faceAt(from[0], from[2]);
  return Array.from({ length: 18 }, (_, i) => {
    const shares = [(i % 3) / 2, Math.floor(i / 9), (Math.floor(i / 3) % 3) / 2];
    const [x, y, z] = shares.map((share, axis) => from[axis] + share * (to[axis] - from[axis]));
    return new Vector3(...space.toDrawn([x, y, z], face));
  });
}

/** Whether a ball at the origin hides the whole of a sphere from the eye. */
export function isBehindBall({ center, radius }: Sphere, ballRadius: number, eye: Vector3): boolean {
  const [height, distance] = [eye.length(), eye.distanceTo(center)];
  if (height <= ballRadius || distance - radius < Math.sqrt(height ** 2 - ballRadius ** 2)) return false;
  const offCentre = Math.acos(Math.min(1, (height ** 2 - eye.dot(center)) / (height * distance)));
  return offCentre + Math.asin(radius / distance) < Math.asin(ballRadius / height);
}
