import type { Vec3 } from '@spillway/shared/vector';
import { TILE } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { Sphere, Vector3 } from 'three/webgpu';

/** A sphere round all that is drawn of a tile, from a cell at its lowest corner up by some layers. */
export function sphereAround(
  { grid, space }: Pick<World, 'grid' | 'space'>,
  [x, y, z]: Vec3,
  layers: number,
): Sphere {
  const face = grid.faceAt(x, z);
  const points = Array.from({ length: 18 }, (_, i) => {
    const [across, along, up] = [(i % 3) / 2, (Math.floor(i / 3) % 3) / 2, Math.floor(i / 9)];
    return new Vector3(...space.toDrawn([x + across * TILE, y + up * layers, z + along * TILE], face));
  });
  return new Sphere().setFromPoints(points);
}

/** Whether a ball at the origin hides the whole of a sphere from the eye. */
export function isBehindBall({ center, radius }: Sphere, ballRadius: number, eye: Vector3): boolean {
  const [height, distance] = [eye.length(), eye.distanceTo(center)];
  if (height <= ballRadius || distance - radius < Math.sqrt(height ** 2 - ballRadius ** 2)) return false;
  const offCentre = Math.acos(Math.min(1, (height ** 2 - eye.dot(center)) / (height * distance)));
  return offCentre + Math.asin(radius / distance) < Math.asin(ballRadius / height);
}
