/** Keeps a body, and so its eyes, out of the hulls of boats. */
import type { BoatState } from '@spillway/shared/fixtures/boat';
import { BODY_HEIGHT, bodyScaleOf } from '@spillway/shared/sync/poses/pose';
import { clamp, type Vec3 } from '@spillway/shared/vector';
import type { Space } from '@spillway/shared/world/space';

/**
 * A body stays `clearance` from a line that runs along the keel from `stern` to `bow`. The hull reaches from `bottom` to
 * `deck` over the waterline. All of that is within the distance from which a body boards.
 */
export const HULL = { stern: -0.6, bow: 0.8, clearance: 1, bottom: -0.15, deck: 0.45 };

/** Returns the shortest move along x and z that takes a body out of a hull, or null if it is in none. All are in cells. */
export function wayOutOfHulls(
  boats: Iterable<Pick<BoatState, 'position' | 'bow'>>,
  space: Space,
  [x, y, z]: Vec3,
): [number, number] | null {
  const scale = bodyScaleOf(space);
  for (const { position, bow } of boats) {
    const feet = ((y - position[1]) * space.thickness) / scale;
    if (feet > HULL.deck || feet + BODY_HEIGHT < HULL.bottom) continue;
    const [dx, dz] = [x - position[0], z - position[2]];
    const along = clamp(dx * bow[0] + dz * bow[1], scale * HULL.stern, scale * HULL.bow);
    const [awayX, awayZ] = [dx - along * bow[0], dz - along * bow[1]];
    const distance = Math.hypot(awayX, awayZ);
    const overlap = scale * HULL.clearance - distance;
    if (overlap <= 0) continue;
    // A body that is right on the keel's line goes to one side.
    if (distance < 1e-6) return [overlap * bow[1], -overlap * bow[0]];
    return [(overlap * awayX) / distance, (overlap * awayZ) / distance];
  }
  return null;
}
