/** Adds, paints or removes the voxels in a shape. */
import { AIR } from '../../voxels/chunk';
import type { Palette } from '../../voxels/palette';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { voxelIn } from '../../voxels/voxels';
import { TILE_COLUMNS } from '../../world/grid';
import type { CommandSpec } from '../command-spec';
import { forEachRun } from '../shapes/footprint';
import { entryFor, type Paint } from './paint';
import { type ShapeCommand, shapeCommand } from './shape-command';

export type ShapeEdit = ShapeCommand & (({ tool: 'add' | 'paint' } & Paint) | { tool: 'remove' });

export function brush(tool: ShapeEdit['tool'], firstCode: number): CommandSpec<ShapeEdit> {
  // A shape covers at most two runs of a column, and each makes at most one roof.
  const roofsPerSpot = tool === 'paint' ? 0 : 2 * TILE_COLUMNS;
  return {
    ...shapeCommand<ShapeEdit>(tool, {
      firstCode,
      isColored: tool !== 'remove',
      roofsPerSpot,
      holdsWater: false,
    }),
    apply: { sculpt, entries: (edit) => (edit.tool === 'remove' ? [] : [entryFor(edit)]) },
  };
}

function sculpt(writer: VoxelWriter, palette: Palette, edit: ShapeEdit): void {
  const { draft } = writer;
  const value = edit.tool === 'remove' ? AIR : palette.voxelFor(entryFor(edit));
  const visit = (column: number, from: number, to: number): void => {
    let start = from;
    if (edit.tool === 'paint') {
      for (let y = from; y < to; y++) {
        if (voxelIn(draft, column, y) !== AIR) continue;
        writer.write(column, start, y, value);
        start = y + 1;
      }
    }
    writer.write(column, start, to, value);
  };
  forEachRun(draft.grid, edit.shape, visit, edit.slice?.spots);
}
