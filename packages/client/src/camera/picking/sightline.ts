import type { SandSurface } from '@spillway/shared/sand/surface';
import { materialOf, type Palette } from '@spillway/shared/voxels/palette';
import { voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import type { Space } from '@spillway/shared/world/space';
import { Ray, type Vector3 } from 'three/webgpu';
import { pick } from './pick';
import { pickOnGlobe } from './pick-planet';
import { pickSand } from './pick-sand';

/** Whether only air and glass lie between two points in drawn space. */
export function hasLineOfSight(
  voxels: VoxelSource,
  palette: Palette,
  space: Space,
  from: Vector3,
  to: Vector3,
  sand: SandSurface | null = null,
): boolean {
  const ray = new Ray(from.clone(), to.clone().sub(from).normalize());
  for (;;) {
    const ground = space.radiusAt ? pickOnGlobe(voxels, space, ray) : pick(voxels, ray);
    const hit = pickSand(sand, space, ray, ground);
    if (!hit || hit.point.distanceTo(from) >= to.distanceTo(from)) return true;
    if (hit.sand !== undefined) return false;
    if (hit.cell[1] < 0 || materialOf(palette.entries[voxelAt(voxels, ...hit.cell) - 1]) !== 'glass')
      return false;
    // A ray that starts inside the glass sees out of it.
    ray.origin.copy(hit.point).addScaledVector(ray.direction, 1e-3);
  }
}
