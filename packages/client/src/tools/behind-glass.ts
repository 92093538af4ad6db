import { add, scale } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { materialOf, type Palette } from '@spillway/shared/voxels/palette';
import { voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import type { Aim } from './tool';

/** Glass that is thicker than this many voxels is a block, and not the wall of a tank. */
const THICKEST_PANE = 3;

/** Moves an aim at a wall of glass to the air behind it, where the water is that the player sees. Others stay. */
export function behindGlass(voxels: VoxelSource, { entries }: Palette, aim: Aim): Aim {
  if (aim.normal[1] !== 0 || voxels.grid.globe) return aim;
  for (let depth = 0; depth <= THICKEST_PANE; depth++) {
    const cell = add(aim.voxel, scale(aim.normal, -depth));
    const voxel = voxelAt(voxels, ...cell);
    if (voxel === AIR)
      return voxels.grid.contains(...cell) ? { ...aim, air: cell, isBehindGlass: true } : aim;
    if (materialOf(entries[voxel - 1]) !== 'glass') break;
  }
  return aim;
}
