/** How deep the water stands in a region. Scores hold depths in hundredths of a voxel. */
import { bedSpanOf } from '../../sand/layer';
import type { Box } from '../../vector';
import { waterBetween } from '../../water/displace';
import { ONE } from '../../water/units';
import type { TrueScale } from '../../world/scale';
import { columnsUnder, type GoalView } from './goal-spec';

export const DEPTH_STEPS = 100;

/** The depth of the water in each column of a box, in voxels. Water over or under the box does not count. */
export function depthsIn(world: GoalView, box: Box): number[] {
  const { grid, basins, water } = world;
  const [low, high] = [box[0][1] * ONE, (box[1][1] + 1) * ONE];
  return columnsUnder(grid, box).map((column) => {
    let depth = 0;
    for (const basin of basins.chain(column))
      depth += waterBetween(bedSpanOf(world, basin), water.state[basin], low, high);
    return depth / ONE;
  });
}

export function formatDepth(steps: number, { metresPerLayer }: TrueScale): string {
  const metres = (steps / DEPTH_STEPS) * metresPerLayer;
  return metres < 0.995 ? `${Math.round(metres * 100)} cm` : `${metres.toFixed(1)} m`;
}
