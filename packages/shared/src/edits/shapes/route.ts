/** The columns along a line of points, and the height that the line has at each. */
import { clamp, type Vec3 } from '../../vector';

/** The stretch of a route from one point to the next. */
export interface Leg {
  from: Vec3;
  to: Vec3;
  /** The length on the map, in columns. It is 0 for a leg that goes straight up or down. */
  length: number;
}

/** A column beside a leg, and how far along the leg it lies. That is under 0 or over the length past an end. */
export interface Station {
  x: number;
  z: number;
  along: number;
}

/** Any band with at least this half-width has columns that share faces, whatever its direction. */
const MIN_HALF_WIDTH = 0.75;

/** A point that repeats the one before it makes no leg, unless the route has no other. */
export function legsOf(points: readonly Vec3[]): Leg[] {
  const legs = points.slice(1).flatMap((to, i) => {
    const from = points[i];
    const [dx, dy, dz] = to.map((value, axis) => value - from[axis]);
    return dx || dy || dz ? [{ from, to, length: Math.sqrt(dx * dx + dz * dz) }] : [];
  });
  return legs.length > 0 ? legs : [{ from: points[0], to: points[0], length: 0 }];
}

export function lengthOf(points: readonly Vec3[]): number {
  return legsOf(points).reduce((sum, { length }) => sum + length, 0);
}

/** The lowest and the highest layer of a leg within `reach` columns of a distance along it. */
export function layersOf({ from, to, length }: Leg, along: number, reach = 0): [low: number, high: number] {
  const [a, b] =
    length === 0
      ? [from[1], to[1]]
      : [along - reach, along + reach].map((at) =>
          Math.round(from[1] + (to[1] - from[1]) * clamp(at / length, 0, 1)),
        );
  return [Math.min(a, b), Math.max(a, b)];
}

/** A band of even width has its middle between columns, half a column toward +x and +z from its points. */
function offsetOf(width: number): number {
  return width % 2 === 0 ? 0.5 : 0;
}

export function stationAt({ from, to, length }: Leg, width: number, x: number, z: number): Station {
  const [dx, dz] = [x - from[0] - offsetOf(width), z - from[2] - offsetOf(width)];
  return { x, z, along: length && (dx * (to[0] - from[0]) + dz * (to[2] - from[2])) / length };
}

/** The columns of a band along a leg. Its ends are round, so the bands of two legs meet at any angle with no gap. */
export function stationsOf(leg: Leg, width: number): Station[] {
  const half = Math.max(width / 2, MIN_HALF_WIDTH);
  const [startX, startZ] = [leg.from[0] + offsetOf(width), leg.from[2] + offsetOf(width)];
  const [dx, dz] = [leg.to[0] - leg.from[0], leg.to[2] - leg.from[2]];
  const stations: Station[] = [];
  for (let z = Math.ceil(startZ + Math.min(0, dz) - half); z <= startZ + Math.max(0, dz) + half; z++) {
    // Only the part of the leg that passes near this row is searched.
    const fractions = dz === 0 ? [0, 1] : [z - half, z + half].map((row) => clamp((row - startZ) / dz, 0, 1));
    const xs = fractions.map((fraction) => startX + fraction * dx);
    for (let x = Math.floor(Math.min(...xs) - half); x <= Math.ceil(Math.max(...xs) + half); x++) {
      const station = stationAt(leg, width, x, z);
      const fraction = leg.length && clamp(station.along / leg.length, 0, 1);
      const [awayX, awayZ] = [x - startX - fraction * dx, z - startZ - fraction * dz];
      if (awayX * awayX + awayZ * awayZ < half * half - 1e-6) stations.push(station);
    }
  }
  return stations;
}
