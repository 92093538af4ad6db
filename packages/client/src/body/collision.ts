/** Where a body fits. It is an upright box. Heights are in the ground's unit. */
import { BODY_HEIGHT } from '@spillway/shared/sync/poses/pose';
import type { Gap, Ground } from '../camera/ground';

/** Half a body's width, in columns. It passes through a gap of one. */
export const BODY_RADIUS = 0.3;
/** Heights that differ by less than this are the same, whatever rounding a planet's thin layers cause. */
const SLACK = 1e-6;
/** A buried body looks this many columns each way for room. */
const ESCAPE_COLUMNS = 3;

/** The point between a body's feet. On a planet, x and z may be a little past the edge of `face`. */
export interface Place {
  x: number;
  height: number;
  z: number;
  face: number;
}

/** Returns the floor and the ceiling of a body at a place, as found from `above` over its feet. */
export function gapOf(ground: Ground, { x, height, z, face }: Place, above = 0): Gap {
  return ground.gapAt({ x, z, face, radius: BODY_RADIUS }, height + above + SLACK);
}

function holds({ floor, ceiling, isPastEdge }: Gap, height: number): boolean {
  return !isPastEdge && floor <= height + SLACK && height + BODY_HEIGHT <= ceiling + SLACK;
}

export function fits(ground: Ground, place: Place): boolean {
  return holds(gapOf(ground, place), place.height);
}

/** Returns the height at which a body can go from one place to the next, rising by at most `rise`; or null. */
export function heightAfterMove(ground: Ground, from: Place, to: Place, rise: number): number | null {
  // The second look, from the top of the rise, finds a ledge that has air under it.
  for (const above of [0, rise]) {
    const gap = gapOf(ground, to, above);
    const height = Math.max(to.height, gap.floor);
    if (height > to.height + rise || !holds(gap, height)) continue;
    if (height === to.height || holds(gapOf(ground, from), height)) return height;
  }
  return null;
}

/** Returns the nearest place where a body fits: straight up, or in a column close by. */
export function nearestRoom(ground: Ground, place: Place): Place {
  const { grid } = ground;
  const inside = (value: number, size: number): number =>
    grid.globe ? value : Math.min(Math.max(value, BODY_RADIUS), size - BODY_RADIUS - SLACK);
  const start = { ...place, x: inside(place.x, grid.size[0]), z: inside(place.z, grid.size[2]) };
  const distanceTo = ({ x, height, z }: Place): number =>
    Math.hypot(x - start.x, height - start.height, z - start.z);
  let nearest = roomOver(ground, start);
  for (let dx = -ESCAPE_COLUMNS; dx <= ESCAPE_COLUMNS; dx++) {
    for (let dz = -ESCAPE_COLUMNS; dz <= ESCAPE_COLUMNS; dz++) {
      const beside = { ...start, x: Math.floor(start.x) + dx + 0.5, z: Math.floor(start.z) + dz + 0.5 };
      if (distanceTo(beside) >= distanceTo(nearest)) continue;
      const gap = gapOf(ground, beside);
      if (gap.isPastEdge) continue;
      const lowered = Math.min(beside.height, gap.ceiling - BODY_HEIGHT);
      const room = holds(gap, lowered) ? { ...beside, height: lowered } : roomOver(ground, beside);
      if (distanceTo(room) < distanceTo(nearest)) nearest = room;
    }
  }
  return nearest;
}

/** Returns the lowest place with room, from this one up. There always is one, because the sky is open. */
function roomOver(ground: Ground, from: Place): Place {
  for (const place = { ...from }; ;) {
    const { floor, ceiling } = gapOf(ground, place);
    if (floor > place.height + SLACK) place.height = floor;
    else if (place.height + BODY_HEIGHT > ceiling + SLACK) place.height = ceiling;
    else return place;
  }
}
