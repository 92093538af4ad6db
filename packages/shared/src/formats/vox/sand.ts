import { SAND_COLORS } from '../../sand/colors';
import { bedSpanOf, bindingOf, BINDINGS, GRASS, LOOSE } from '../../sand/layer';
import { type Palette, rgbFromHex } from '../../voxels/palette';
import { Draft, type VoxelSource } from '../../voxels/voxels';
import { floorOf, lowestLayerOf } from '../../water/slots';
import { ONE } from '../../water/units';
import type { World } from '../../world/world';

/** A world's voxels and palette, with its sand rounded to the nearest whole voxels. The world stays as it is. */
export function withSandAsVoxels(world: World): { voxels: VoxelSource; palette: Palette } {
  const { grid, basins, water } = world;
  if (!water.hasSand) return world;
  const [voxels, palette] = [new Draft(world.voxels), world.palette.clone()];
  const values: number[] = [];
  const voxelOf = (binding: number): number =>
    (values[binding] ??= palette.voxelFor(rgbFromHex(SAND_COLORS[BINDINGS[binding]])));
  for (let column = 0; column < grid.columnCount; column++) {
    for (const basin of basins.chain(column)) {
      const from = lowestLayerOf(basins.shape[basin]);
      const to = Math.min(Math.round(floorOf(bedSpanOf(world, basin)) / ONE), grid.size[1]);
      if (water.sand[basin] === 0 || to <= from) continue;
      // Grass grows only on top.
      const binding = bindingOf(water.sand[basin]);
      if (to - from > 1) voxels.fill(column, from, to - 1, voxelOf(binding === GRASS ? LOOSE : binding));
      voxels.fill(column, to - 1, to, voxelOf(binding));
    }
  }
  return { voxels, palette };
}
