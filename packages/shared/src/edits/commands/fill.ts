import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import type { Vec3 } from '../../vector';
import { AIR } from '../../voxels/chunk';
import type { Palette } from '../../voxels/palette';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { Draft, voxelAt, voxelIn, type VoxelSource } from '../../voxels/voxels';
import { DIRECTIONS, NONE } from '../../world/grid';
import type { CommandSpec } from '../command-spec';
import { mirroredAt } from '../shapes/mirror';
import { entryFor, type Paint } from './paint';

/** Recolours the voxels of one value that share faces with the one at `at`. */
export interface FillEdit extends Paint {
  tool: 'fill';
  at: Vec3;
}

export const fill: CommandSpec<FillEdit> = {
  schema: ({ cell, color, material, groundKind }) => ({ at: cell, color, material, kind: groundKind }),
  right: 'edit',
  bounds: ({ at }) => ({ box: [at, at] }),
  cost: () => 4 * LIMITS.fillVoxels,
  apply: { sculpt: fillRegion, entries: (edit) => [entryFor(edit)] },
  wire: 'map',
  mirror: mirroredAt,
};

/** A fill in air does nothing, as a paint does. It is not refused, as a mirrored click often lands in air. */
function fillRegion(writer: VoxelWriter, palette: Palette, edit: FillEdit): void {
  const runs = findRegion(writer.draft, palette, edit.at);
  const value = palette.voxelFor(entryFor(edit));
  for (let i = 0; i < runs.length; i += 3) writer.write(runs[i], runs[i + 1], runs[i + 2], value);
}

/** Finds the voxels that look like a cell's and are joined to it by faces. Gives a column, from and to for each run. */
function findRegion(voxels: VoxelSource, palette: Palette, at: Vec3): number[] {
  const { grid } = voxels;
  const value = voxelAt(voxels, ...at);
  if (value === AIR) return [];
  // Each run that is found is erased from this draft, so that it is found only once.
  const left = new Draft(voxels);
  const alike = new Set(palette.valuesAlike(value));
  const isAlike = (column: number, y: number): boolean => alike.has(voxelIn(left, column, y));
  const runs: number[] = [];
  let count = 0;

  const take = (column: number, y: number): number => {
    let [from, to] = [y, y + 1];
    while (from > 0 && isAlike(column, from - 1)) from--;
    while (to < grid.size[1] && isAlike(column, to)) to++;
    count += to - from;
    if (count > LIMITS.fillVoxels) {
      throw new Refusal(
        `That fill would reach more than ${formatCount(LIMITS.fillVoxels)} voxels, which is the limit. ` +
          'Paint a box, or change the colour in the palette.',
      );
    }
    left.fill(column, from, to, AIR);
    runs.push(column, from, to);
    return to;
  };

  take(grid.columnAt(at[0], at[2]), at[1]);
  for (let i = 0; i < runs.length; i += 3) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const column = grid.beside(runs[i], direction);
      if (column === NONE) continue;
      for (let y = runs[i + 1]; y < runs[i + 2]; y++) if (isAlike(column, y)) y = take(column, y);
    }
  }
  return runs;
}
