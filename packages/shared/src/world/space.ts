import { dot, scale, type Vec3 } from '../vector';
import type { Grid } from './grid';
import type { WorldSpec } from './spec';

/** Where the points of a world's cells are drawn. In a flat world each is drawn at its own coordinates. */
export interface Space {
  /** Returns where a point is drawn. Name the face if the point is on an edge of a planet's face, or just past it. */
  toDrawn(point: Vec3, face?: number): Vec3;
  fromDrawn(position: Vec3): Vec3;
  /** Right-angled unit vectors: along x, up, and along z. */
  frameAt(point: Vec3): readonly [Vec3, Vec3, Vec3];
  /** How thick a layer is drawn. */
  readonly thickness: number;
  /** How far from the origin a height is drawn; null in a flat world. */
  readonly radiusAt: ((y: number) => number) | null;
}

export const FLAT_SPACE: Space = {
  toDrawn: (point) => point,
  fromDrawn: (position) => position,
  frameAt: () => [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  thickness: 1,
  radiusAt: null,
};

/** A planet has O at the origin and north along +y. At its first sea level a column is drawn with an area of 1. */
export function spaceOf({ planet }: Pick<WorldSpec, 'planet'>, { globe }: Grid): Space {
  if (!planet || !globe) return FLAT_SPACE;
  const { seaLevel, thickness } = planet;
  const radiusAt = (y: number): number => globe.radius + (y - seaLevel) * thickness;
  return {
    toDrawn: ([x, y, z], face) => scale(globe.rayAt(x, z, face), radiusAt(y)),
    fromDrawn(position) {
      const radius = Math.sqrt(dot(position, position));
      const [x, z] = globe.locate(radius > 0 ? scale(position, 1 / radius) : [0, 1, 0]);
      return [x, seaLevel + (radius - globe.radius) / thickness, z];
    },
    frameAt: ([x, , z]) => globe.frameAt(x, z),
    thickness,
    radiusAt,
  };
}
