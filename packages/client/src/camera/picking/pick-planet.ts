import { clamp, type Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import { turned } from '@spillway/shared/world/grid';
import type { Space } from '@spillway/shared/world/space';
import { type Ray, Sphere, Vector3 } from 'three/webgpu';
import { mapSizeOf } from '../map-space';
import type { Hit } from './pick';

/** The longest step of a ray, in cells. The ray may miss a corner that it cuts by less than this. */
const STRIDE = 0.3;
const BISECTIONS = 14;
/** Water that is this many layers deep hides its bed. */
export const DEEP_LAYERS = 3;

/** Returns the lowest layer of the air that a cell is in, or that it would rise into. */
export function floorLevel(voxels: VoxelSource, [x, from, z]: Vec3): number {
  let y = clamp(from, 0, voxels.grid.size[1]);
  while (voxelAt(voxels, x, y, z) !== AIR) y++;
  while (y > 0 && voxelAt(voxels, x, y - 1, z) === AIR) y--;
  return y;
}

/** Finds the first voxel along a ray through a planet, or the core under the voxels. */
export function pickOnGlobe(voxels: VoxelSource, space: Space, ray: Ray): Hit | null {
  const { grid } = voxels;
  const ceiling = space.radiusAt?.(grid.size[1] + 0.5) ?? 0;
  const nearest = -ray.origin.dot(ray.direction);
  const halfChord = Math.sqrt(ceiling ** 2 - ray.origin.lengthSq() + nearest ** 2);
  const point = new Vector3();
  const cellAt = (distance: number): Vec3 => {
    const [x, y, z] = space.fromDrawn(ray.at(distance, point).toArray());
    return [Math.floor(x), Math.floor(y), Math.floor(z)];
  };
  const isSolid = (cell: Vec3): boolean => cell[1] < 0 || voxelAt(voxels, ...cell) !== AIR;

  // An eye inside the ground sees out of it, because back faces are not drawn.
  let lastInAir: number | null = null;
  for (let distance = Math.max(0, nearest - halfChord); distance < nearest + halfChord;) {
    if (!isSolid(cellAt(distance))) lastInAir = distance;
    else if (lastInAir !== null) {
      let [before, after] = [lastInAir, distance];
      for (let i = 0; i < BISECTIONS; i++) {
        const middle = (before + after) / 2;
        if (isSolid(cellAt(middle))) after = middle;
        else before = middle;
      }
      const [air, cell] = [cellAt(before), cellAt(after)];
      const side = [0, 1, 2, 3].find(
        (direction) =>
          grid.beside(grid.columnAt(cell[0], cell[2]), direction) === grid.columnAt(air[0], air[2]),
      );
      const [x, z] = side === undefined ? [0, 0] : turned(1, 0, side);
      return { cell, air, normal: [x, side === undefined ? (air[1] < cell[1] ? -1 : 1) : 0, z], point };
    }
    const steepness = Math.abs(point.normalize().dot(ray.direction));
    distance += STRIDE * Math.min(1, space.thickness / steepness);
  }
  return null;
}

/**
 * Picks like `pickOnGlobe`, with a sea that is `seaLevel` layers high. A player cannot see through deep water, so a ray
 * that meets its surface picks the bed straight under that point.
 */
export function pickThroughSea(voxels: VoxelSource, space: Space, ray: Ray, seaLevel: number): Hit | null {
  const ground = pickOnGlobe(voxels, space, ray);
  const sea = new Sphere(new Vector3(), space.radiusAt?.(seaLevel));
  const point = sea.containsPoint(ray.origin) ? null : ray.intersectSphere(sea, new Vector3());
  if (!point || (ground && ground.point.distanceTo(ray.origin) < point.distanceTo(ray.origin))) return ground;
  const [x, surface, z] = space.fromDrawn(point.toArray()).map(Math.floor);
  const y = floorLevel(voxels, [x, surface, z]);
  if (seaLevel - y < DEEP_LAYERS) return ground;
  return { cell: [x, y - 1, z], air: [x, y, z], normal: [0, 1, 0], point };
}

/** Finds the top of the ground where a ray comes straight down on a planet's map. */
export function pickOnMap(voxels: VoxelSource, space: Space, { origin }: Ray): Hit | null {
  const [width, , depth] = mapSizeOf(voxels.grid);
  if (origin.x < 0 || origin.z < 0 || origin.x > width || origin.z > depth) return null;
  const [x, , z] = space.fromDrawn(origin.toArray()).map(Math.floor);
  const y = floorLevel(voxels, [x, Infinity, z]);
  return { cell: [x, y - 1, z], air: [x, y, z], normal: [0, 1, 0], point: origin.clone().setY(y) };
}
