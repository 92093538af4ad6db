import { coordinatesOf, rayToward } from '@spillway/shared/angles';
import { clamp, dot, normalize, type Vec3 } from '@spillway/shared/vector';
import type { Globe } from '@spillway/shared/world/globe';
import type { Grid } from '@spillway/shared/world/grid';
import { FLAT_SPACE, type Space } from '@spillway/shared/world/space';

/**
 * Returns the size of a world's map. A planet's map runs from longitude −180° to 180° along x, and south from the north
 * pole along z.
 */
export function mapSizeOf({ globe, size }: Grid): Vec3 {
  return globe ? [4 * globe.side, size[1], 2 * globe.side] : size;
}

export function onMap({ side }: Globe, ray: Vec3, y: number): Vec3 {
  const [latitude, longitude] = coordinatesOf(ray);
  return [((180 + longitude) * side) / 90, y, ((90 - latitude) * side) / 90];
}

/** Returns the space that puts a world's cells on its map. Heights are left as they are. */
export function mapSpaceOf({ globe }: Grid): Space {
  if (!globe) return FLAT_SPACE;
  const perDegree = globe.side / 90;
  return {
    toDrawn: ([x, y, z], face) => onMap(globe, globe.rayAt(x, z, face), y),
    fromDrawn([across, y, down]) {
      const [x, z] = globe.locate(rayToward(clamp(90 - down / perDegree, -90, 90), across / perDegree - 180));
      return [x, y, z];
    },
    frameAt([x, , z]) {
      const [alongX, up, alongZ] = globe.frameAt(x, z);
      const east = normalize([up[2] || 1e-12, 0, -up[0]]);
      const [a, b] = [dot(alongX, east), dot(alongZ, east)];
      return [
        [a, 0, -b],
        [0, 1, 0],
        [b, 0, a],
      ];
    },
    thickness: 1,
    radiusAt: null,
  };
}
