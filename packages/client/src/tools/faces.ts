/** Tells a wall from a step in the ground, for the shapes that follow the face that was clicked. */
import type { Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import type { Aim } from './tool';

/** An upright face of fewer layers than this is a step in the ground. */
const MIN_WALL_LAYERS = 3;

/** The normal of the aimed face. It is up for a step in the ground, and anywhere on a planet, whose layers are thin. */
export function faceOf(voxels: VoxelSource, { voxel, air, normal }: Aim): Vec3 {
  if (voxels.grid.globe) return [0, 1, 0];
  if (normal[1] !== 0) return normal;
  const isWall = (y: number): boolean =>
    voxelAt(voxels, voxel[0], y, voxel[2]) !== AIR && voxelAt(voxels, air[0], y, air[2]) === AIR;
  let [low, high] = [air[1], air[1]];
  while (isWall(low - 1)) low--;
  while (isWall(high + 1)) high++;
  return high - low + 1 >= MIN_WALL_LAYERS ? normal : [0, 1, 0];
}

/** The first layer of air over the ground in front of a wall. */
export function floorBefore(voxels: VoxelSource, { air: [x, y, z] }: Pick<Aim, 'air'>): number {
  while (y > 0 && voxelAt(voxels, x, y - 1, z) === AIR) y--;
  return y;
}
