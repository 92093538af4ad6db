import type { Vec3 } from '@spillway/shared/vector';
import type { Ground } from '../camera/ground';

/** How far from a boat's middle a bank can be, and how high over the water, for a player to step onto it. */
const BANK = { reach: 3.5, height: 2.5 };
/** A player who gets off into the water does so this far from the boat's middle. */
const ALONGSIDE = 1.5;
const STRIDE = 0.5;
/** The directions to look in, in twelfths of a turn from abeam. The sides come first, and the bow and the stern last. */
const DIRECTIONS = [0, 6, 1, 5, 7, 11, 2, 4, 8, 10, 3, 9];
const HEADROOM = 1.9;

/**
 * Returns the point in cells where a player gets off: the nearest bank within reach, or else the water beside the boat.
 * Ground that is higher than the water under the boat is taken to be dry.
 */
export function landingFrom(ground: Ground, [x, y, z]: Vec3, [bowX, bowZ]: readonly [number, number]): Vec3 {
  const { grid, space } = ground;
  const [face, level] = [ground.faceAt(x, z), y * space.thickness];
  let [bank, water]: ({ spot: Vec3; distance: number } | undefined)[] = [];
  for (const twelfths of DIRECTIONS) {
    const angle = Math.atan2(bowX, -bowZ) + (Math.PI * twelfths) / 6;
    for (
      let distance = STRIDE;
      distance <= BANK.reach && distance < (bank?.distance ?? Infinity);
      distance += STRIDE
    ) {
      const at = { x: x + distance * Math.cos(angle), z: z + distance * Math.sin(angle), face };
      const { floor, ceiling, isPastEdge } = ground.gapAt({ ...at, radius: 0.3 }, level + 0.5);
      const point = grid.fold(face, at.x, at.z);
      if (!point || isPastEdge || floor > level + BANK.height || ceiling < Math.max(floor, level) + HEADROOM)
        break;
      const middle = ground.gapAt({ ...at, radius: 0 }, level + 0.5).floor;
      if (middle >= level && distance >= 2 * STRIDE)
        bank = { spot: [point.x, floor / space.thickness, point.z], distance };
      else if (distance === ALONGSIDE && floor < level) water ??= { spot: [point.x, y, point.z], distance };
    }
  }
  return (bank ?? water)?.spot ?? [x, y, z];
}
