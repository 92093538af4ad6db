/** A view as a link carries it: `view=x,y,z,heading,pitch,distance` for a camera, or `stand=x,y,z,heading,pitch` for a body. */
import { LIMITS } from '@spillway/shared/limits';
import { type CameraPose, directionOf, type Pose } from '@spillway/shared/sync/poses/pose';
import { add, scale } from '@spillway/shared/vector';
import type { Space } from '@spillway/shared/world/space';
import type { World } from '@spillway/shared/world/world';

const DEGREE = Math.PI / 180;
/** The range of a camera's distance. The furthest that a camera goes is 14 radii of the largest planet. */
const DISTANCES = [0.1, 8000];

/** Positions are in cells, and angles in degrees. */
export function formatViewpoint(pose: Pose): string {
  // Rounding up could carry a position over the edge of a planet's face, onto one that is nowhere near it.
  const position = pose.position.map((value) => Math.floor(100 * value) / 100);
  const angles = [pose.heading, pose.pitch].map((angle) => Math.round((10 * angle) / DEGREE) / 10);
  return pose.stance === 'camera'
    ? `view=${[...position, ...angles, Number(pose.distance.toPrecision(4))].join()}`
    : `stand=${[...position, ...angles].join()}`;
}

/**
 * Reads what follows the secret in a link. Returns null if it has no viewpoint, and 'damaged' for one that is cut
 * short or does not fit the world.
 */
export function parseViewpoint(
  parameters: string,
  { grid, space }: Pick<World, 'grid' | 'space'>,
): Pose | 'damaged' | null {
  const given = new URLSearchParams(parameters);
  const [view, stand] = [given.get('view'), given.get('stand')];
  const fields = (view ?? stand)?.split(',');
  if (!fields) return null;
  if (fields.length !== (view === null ? 5 : 6) || !fields.every((field) => /^-?\d+(\.\d+)?$/.test(field)))
    return 'damaged';
  const [x, y, z, heading, pitch, distance] = fields.map(Number);
  // A camera may look at a point beside a flat world.
  const isInside = grid.contains(x, 0, z) || (view !== null && !grid.globe);
  const isNear = Math.max(...[x, y, z].map(Math.abs)) <= LIMITS.coordinate && (space.radiusAt?.(y) ?? 1) > 0;
  if (!isInside || !isNear || Math.abs(heading) > 360 || Math.abs(pitch) > 90) return 'damaged';
  const look = { position: [x, y, z] as const, heading: heading * DEGREE, pitch: pitch * DEGREE };
  if (view === null) return { stance: 'standing', ...look };
  return distance >= DISTANCES[0] && distance <= DISTANCES[1]
    ? { stance: 'camera', ...look, distance }
    : 'damaged';
}

/** Returns the eye, the target and the up vector, as `CameraRig.frame` takes them. */
export function rigPoseOf(
  space: Space,
  { position, heading, pitch, distance }: Omit<CameraPose, 'stance'>,
): number[] {
  // An eye that is exactly over its target would lose its heading.
  const tilted = Math.max(pitch, -89.9 * DEGREE);
  const target = space.toDrawn(position);
  const eye = add(target, scale(directionOf(space, position, { heading, pitch: tilted }), -distance));
  return [...eye, ...target, ...directionOf(space, position, { heading, pitch: tilted + 90 * DEGREE })];
}
