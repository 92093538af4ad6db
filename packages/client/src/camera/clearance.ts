/** Keeps a camera out of the ground. All points are in drawn space. */
import { type PerspectiveCamera, Vector3 } from 'three/webgpu';
import type { Ground } from './ground';

/** A planet's columns are sheared, so a distance spans up to this many times as many of them. */
const PLANET_SHEAR = 1.3;
/** The first distance at which a way out is looked for, and the factor by which it grows. */
const FIRST_REACH = 1 / 16;
const REACH_GROWTH = 1.5;
const BISECTIONS = 8;

/** The ways out, along x, up and along z. Up is the longest, so that a camera rides over a slope's steps. */
const EXITS = [
  [0, 3, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, -1, 0],
  ...[-0.7, 0.7].flatMap((x) => [-0.7, 0.7].flatMap((z) => [-0.7, 0].map((y) => [x, y, z]))),
];

/** Returns how far the furthest corner of a camera's near plane is from its eye. */
export function nearRadiusOf({ near, projectionMatrixInverse }: PerspectiveCamera): number {
  const corners = [-1, 1].flatMap((x) =>
    [-1, 1].map((y) => new Vector3(x, y, 0.5).applyMatrix4(projectionMatrixInverse)),
  );
  return Math.max(...corners.map((corner) => (near * corner.length()) / -corner.z));
}

/** Whether nothing solid is within a radius of a point. What lies under the world's floor counts as solid. */
export function isClear(ground: Ground, point: Vector3, radius: number): boolean {
  const { space, grid } = ground;
  const [x, y, z] = space.fromDrawn(point.toArray());
  const lowest = y * space.thickness - radius;
  if (!(lowest < grid.size[1] * space.thickness)) return true;
  const footprint = { x, z, radius: grid.globe ? PLANET_SHEAR * radius : radius, face: ground.faceAt(x, z) };
  const { floor, ceiling } = ground.gapAt(footprint, lowest);
  return floor <= lowest && lowest + 2 * radius <= ceiling;
}

/** Returns a short move that takes a point clear of the ground, or null if it is clear already. */
export function wayOut(ground: Ground, point: Vector3, radius: number): Vector3 | null {
  if (isClear(ground, point, radius)) return null;
  const { space } = ground;
  const axes = space.frameAt(space.fromDrawn(point.toArray())).map((axis) => new Vector3(...axis));
  const exits = EXITS.map((parts) =>
    parts.reduce((sum, part, i) => sum.addScaledVector(axes[i], part), new Vector3()),
  );
  const leadsOut = (exit: Vector3, reach: number): boolean =>
    isClear(ground, point.clone().addScaledVector(exit, reach), radius);
  // This ends, because the sky is clear.
  for (let [blocked, reach] = [0, FIRST_REACH]; ; [blocked, reach] = [reach, REACH_GROWTH * reach]) {
    const exit = exits.find((each) => leadsOut(each, reach));
    if (!exit) continue;
    for (let i = 0; i < BISECTIONS; i++) {
      const middle = (blocked + reach) / 2;
      if (leadsOut(exit, middle)) reach = middle;
      else blocked = middle;
    }
    return exit.multiplyScalar(reach);
  }
}
