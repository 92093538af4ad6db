/** Reads the basins under the open sky as grids, in voxels and voxels a second. */
import { parse } from '@spillway/shared/parse';
import { sandDepthOf } from '@spillway/shared/sand/layer';
import { velocityOf } from '@spillway/shared/water/current';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';
import * as z from 'zod';
import type { WorldReader } from './types';

export type FieldName = Parameters<WorldReader['field']>[0];

const FIELDS: Record<FieldName, (world: Simulation, column: number) => number> = {
  depth: ({ water }, column) => water.state[column] / ONE,
  bed: ({ basins, water }, column) => (floorOf(basins.shape[column]) + sandDepthOf(water.sand[column])) / ONE,
  sand: ({ water }, column) => sandDepthOf(water.sand[column]) / ONE,
  speed({ water }, column) {
    const [alongX, alongZ] = velocityOf(water, column, column);
    return Math.sqrt(alongX * alongX + alongZ * alongZ);
  },
};

const nameSchema = z.enum(Object.keys(FIELDS) as FieldName[]);

export function readField(world: Simulation, name: FieldName): Float64Array {
  const read = FIELDS[parse(nameSchema, name, 'field')];
  const { grid } = world;
  const [width, , depth] = grid.size;
  const field = new Float64Array(width * depth);
  for (let row = 0, i = 0; row < depth; row++)
    for (let x = 0; x < width; x++) field[i++] = read(world, grid.columnAt(x, row));
  return field;
}
