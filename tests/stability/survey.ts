/** Measures a world's water, to check that no wave grows. */
import { ceilingOf, floorOf } from '@spillway/shared/water/slots';
import { PRESSURE } from '@spillway/shared/water/step/constants';
import { ONE } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';

export interface WaterSurvey {
  /** The energy of the water's height and pressure, in voxels lifted by a voxel. Still water has the least. */
  potential: number;
  /** The least and the most water in a basin, in voxels. */
  shallowest: number;
  deepest: number;
}

export function surveyWater({ grid, basins, water }: Simulation): WaterSurvey {
  const survey: WaterSurvey = { potential: 0, shallowest: Infinity, deepest: 0 };
  for (let tile = 0; tile < grid.tileCount; tile++) {
    for (const column of grid.columnsOf(tile)) {
      for (const basin of basins.chain(column)) {
        const [span, depth] = [basins.shape[basin], water.state[basin] / ONE];
        const excess = Math.max(0, depth - (ceilingOf(span) - floorOf(span)) / ONE);
        survey.potential += depth * ((floorOf(span) - water.rest[column]) / ONE + depth / 2);
        survey.potential += ((PRESSURE - 1) * excess * excess) / 2;
        survey.shallowest = Math.min(survey.shallowest, depth);
        survey.deepest = Math.max(survey.deepest, depth);
      }
    }
  }
  return survey;
}
