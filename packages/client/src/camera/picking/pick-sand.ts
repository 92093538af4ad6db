import type { SandSurface } from '@spillway/shared/sand/surface';
import type { Vec3 } from '@spillway/shared/vector';
import type { Space } from '@spillway/shared/world/space';
import { Box3, type Ray, Sphere, Vector3 } from 'three/webgpu';
import type { Hit } from './pick';

/** The step of a ray, in cells. The ray may miss a crest that it cuts by less than this. */
const STRIDE = 0.3;
const BISECTIONS = 12;
/** A ray is followed up to this far short of the ground, which still finds the thinnest sand on it. */
const SHORT_OF_GROUND = 1e-3;

/** Finds the first sand along a ray, up to `ground`, the first voxel on it. With no sand on the way it gives `ground`. */
export function pickSand(sand: SandSurface | null, space: Space, ray: Ray, ground: Hit | null): Hit | null {
  const entry = sand && entryOf(sand, space, ray);
  if (!sand || !entry) return ground;
  const [width, height, depth] = sand.grid.size;
  const start = entry.distanceTo(ray.origin);
  const end = ground
    ? ground.point.distanceTo(ray.origin) - SHORT_OF_GROUND * space.thickness
    : start + (space.radiusAt ? 2 * space.radiusAt(height) : Math.hypot(width, height, depth));
  const point = new Vector3();
  const cellsAt = (distance: number): Vec3 => space.fromDrawn(ray.at(distance, point).toArray());

  // An eye inside the sand sees out of it, as it does out of the ground.
  let outside = start > 0 ? start - STRIDE : null;
  for (let distance = Math.min(start, end); ; distance = Math.min(distance + stride(), end)) {
    if (!sand.holds(cellsAt(distance))) outside = distance;
    else if (outside !== null) {
      let inside = distance;
      for (let i = 0; i < BISECTIONS; i++) {
        const middle: number = (outside + inside) / 2;
        if (sand.holds(cellsAt(middle))) inside = middle;
        else outside = middle;
      }
      return hitOnSand(sand, cellsAt(inside), point);
    }
    if (distance >= end) return raiseToSand(sand, ground);
  }

  function stride(): number {
    if (!space.radiusAt) return STRIDE;
    return STRIDE * Math.min(1, space.thickness / Math.abs(point.normalize().dot(ray.direction)));
  }
}

/** Moves a hit on a floor up to the top of any sand that lies there. It is for picks that go straight down a column. */
export function raiseToSand(sand: SandSurface | null, hit: Hit | null): Hit | null {
  if (!sand || hit?.normal[1] !== 1) return hit;
  const [x, y, z] = hit.air;
  return hitOnSand(sand, [x + 0.5, y, z + 0.5], hit.point) ?? hit;
}

function hitOnSand(sand: SandSurface, cells: Vec3, point: Vector3): Hit | null {
  const column = sand.at(cells);
  if (!column) return null;
  const [x, z] = [Math.floor(cells[0]), Math.floor(cells[2])];
  const y = Math.min(Math.floor(column.bed), column.ceiling - 1, sand.grid.size[1]);
  return { cell: [x, y - 1, z], air: [x, y, z], normal: [0, 1, 0], point, sand: column.bed };
}

/** The first point of a ray that is within the world's bounds. */
function entryOf({ grid }: SandSurface, { radiusAt }: Space, ray: Ray): Vector3 | null {
  if (radiusAt) {
    const ball = new Sphere(new Vector3(), radiusAt(grid.size[1]));
    return ball.containsPoint(ray.origin) ? ray.origin : ray.intersectSphere(ball, new Vector3());
  }
  const box = new Box3(new Vector3(), new Vector3(...grid.size));
  return box.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(box, new Vector3());
}
