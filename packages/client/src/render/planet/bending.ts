/** Lays straight shapes on a planet or on its map, vertex by vertex. */
import { add, clamp, scale, type Vec3 } from '@spillway/shared/vector';
import type { Globe } from '@spillway/shared/world/globe';
import type { Grid } from '@spillway/shared/world/grid';
import type { Space } from '@spillway/shared/world/space';
import { type BufferGeometry, Vector3 } from 'three/webgpu';
import { onMap } from '../../camera/map-space';

/** Maps a point in cells to drawn space. */
export type Bend = (point: Vec3) => Vec3;

/** Returns a bend that follows the columns of the face that `middle` is on, as a box does. */
export function alongFace(grid: Grid, space: Space, middle: Vec3): Bend {
  const face = grid.faceAt(middle[0], middle[2]);
  const [[left, near], [width, depth]] = [grid.cornerOf(face), grid.faceSize];
  return inOnePiece(grid, space, middle, ([x, y, z]) =>
    space.toDrawn([clamp(x, left - 1, left + width + 1), y, clamp(z, near - 1, near + depth + 1)], face),
  );
}

/**
 * Returns a bend that follows the chart round `middle`, as a round brush does. It is the inverse of
 * `Globe.chartAround`.
 */
export function alongChart(grid: Grid, globe: Globe, space: Space, middle: Vec3): Bend {
  const [alongX, up, alongZ] = globe.frameAt(middle[0], middle[2]);
  return inOnePiece(grid, space, middle, ([x, y, z]) => {
    const [dx, dz] = [(x - middle[0]) / globe.radius, (z - middle[2]) / globe.radius];
    const drop = Math.min(2, (dx * dx + dz * dz) / 2);
    const level = scale(add(scale(alongX, dx), scale(alongZ, dz)), Math.sqrt(1 - drop / 2));
    const ray = add(level, scale(up, 1 - drop));
    return space.radiusAt ? scale(ray, space.radiusAt(y)) : onMap(globe, ray, y);
  });
}

/** Gives a copy of a geometry the bent vertices of the original, measured from `origin`. */
export function bendInto(copy: BufferGeometry, straight: BufferGeometry, bend: Bend, origin: Vector3): void {
  const [from, to, point] = [straight.attributes.position, copy.attributes.position, new Vector3()];
  for (let i = 0; i < from.count; i++) {
    point.fromArray(bend(point.fromBufferAttribute(from, i).toArray())).sub(origin);
    to.setXYZ(i, point.x, point.y, point.z);
  }
  to.needsUpdate = true;
  copy.computeVertexNormals();
  copy.computeBoundingSphere();
}

/**
 * Wraps a bend so that a shape across longitude 180° hangs over the side of the map, and is not stretched across it.
 */
function inOnePiece({ globe }: Grid, space: Space, middle: Vec3, bend: Bend): Bend {
  if (!globe || space.radiusAt) return bend;
  const [width, [centre]] = [4 * globe.side, bend(middle)];
  return (point) => {
    const [x, y, z] = bend(point);
    return [x - width * Math.round((x - centre) / width), y, z];
  };
}
