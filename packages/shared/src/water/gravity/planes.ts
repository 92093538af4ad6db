/**
 * The geometry behind h_to. A basin's surface is a plane S_q at right angles to gravity, and the height from
 * one basin to another is how far apart their planes cut a ray from the centre O. It uses only + − × ÷ √, which
 * every engine rounds alike.
 */
import { add, dot, normalize, type Vec3 } from '../../vector';

export interface Plane {
  /** ∇g: the unit normal, pointing down. */
  gradient: Vec3;
  /** D: how far the plane is from O. */
  distance: number;
}

/** A basin as the geometry sees it. */
export interface Surface {
  /** OQ, as a unit vector. */
  ray: Vec3;
  plane: Plane;
}

export type Metric = 'Middle' | 'RadiusIntersection';

/** The surface of a basin at its start level, `radius` from O. */
export function surfaceAt(ray: Vec3, radius: number, gradient: Vec3): Surface {
  return raise({ ray, plane: { gradient, distance: 0 } }, radius);
}

/** ΔD = h_OQ·cos α, where α is the angle between ∇g and the line OQ. */
export function raise({ ray, plane }: Surface, hOQ: number): Surface {
  const cosAlpha = -dot(ray, plane.gradient);
  return { ray, plane: { gradient: plane.gradient, distance: plane.distance + hOQ * cosAlpha } };
}

/** The distance from O at which the unit ray V meets a plane: P = −V·D / (V·∇g). */
export function meet(plane: Plane, ray: Vec3): number {
  return -plane.distance / dot(ray, plane.gradient);
}

/** h_to: how far a's surface stands above b's. */
export function heightTo(a: Surface, b: Surface, metric: Metric): number {
  const along = (ray: Vec3): number => meet(a.plane, ray) - meet(b.plane, ray);
  if (metric === 'Middle') return along(normalize(add(a.ray, b.ray)));
  // Along its own ray each end sees the other's plane too high, by the curvature. The mean cancels that.
  return (along(a.ray) + along(b.ray)) / 2;
}

/**
 * The rest level E of each surface in a row, from 0 at the first, in whole `unit`s. The bias of a link is a
 * difference of these. Biases rounded link by link would have curl, and a sea would circle for ever.
 */
export function walkRestLevels(row: readonly Surface[], metric: Metric, unit: number): Int32Array {
  let level = 0;
  return Int32Array.from(row, (surface, i) => {
    if (i > 0) level += heightTo(row[i - 1], surface, metric);
    return Math.round(level / unit);
  });
}
