/** Moves, turns or flips some voxels in one step, so that nobody ever sees them half moved. */
import { LIMITS } from '../../limits';
import { hashWords } from '../../mix';
import { formatCount, Refusal } from '../../refusal';
import type { Vec3 } from '../../vector';
import { AIR } from '../../voxels/chunk';
import { cutModel, type Model, type Orientation, orientModel } from '../../voxels/model';
import type { Palette } from '../../voxels/palette';
import { VoxelWriter } from '../../voxels/voxel-writer';
import { Draft, type VoxelSource } from '../../voxels/voxels';
import { COLUMN_COST, type CommandSpec, unbounded } from '../command-spec';
import { boundsOfStamp, inflateCells, writeCells } from './stamp';

/** Takes some voxels out of a box, and sets them down elsewhere. It is done whole or not at all. */
export interface MoveEdit {
  tool: 'move';
  /** The lowest corner and the size of the box that they come from. */
  at: Vec3;
  size: Vec3;
  /** Deflated cells of that box: 1 where the voxel is taken, and 0 where it stays. */
  mask: Uint8Array;
  /** Deflated cells of that box: the voxel value that each taken voxel leaves behind. Without it, they leave air. */
  under?: Uint8Array;
  orientation: Orientation;
  /** The lowest corner of the box that they go to. */
  to: Vec3;
  /** A hash of the voxels that the player saw the move take and cover. The move is refused if it finds others. */
  checksum?: number;
}

export const move: CommandSpec<MoveEdit> = {
  schema(s) {
    const [side, axis] = [s.integerIn([1, LIMITS.coordinate]), s.integerIn([-3, 3])];
    return {
      at: s.cell,
      size: s.tuple([side, side, side]),
      mask: s.bytes,
      under: s.bytes.exactOptional(),
      orientation: s
        .tuple([axis, axis, axis])
        .refine(
          (axes) => axes.map(Math.abs).sort().join() === '1,2,3',
          'expected each of ±1, ±2 and ±3 once',
        ),
      to: s.cell,
      checksum: s.uint32,
    };
  },
  right: 'edit',
  // Both boxes of a move must lie wholly inside the world, which `planMove` checks.
  bounds: unbounded,
  // A move reshapes the columns that it leaves, and those that it goes to.
  cost: (_, { size }) => 2 * Math.min(costOfMove(size), LIMITS.moveVoxels),
  apply: { sculpt: moveVoxels },
  wire: 'map',
};

/** What a move does to the voxels that it finds. All cells hold the world's own voxel values. */
export interface MovePlan {
  /** The voxels that leave, in the box that they come from. */
  taken: Model;
  /** What each of those cells holds once its voxel has left. */
  uncovered: Uint8Array;
  /** The same voxels, in the box that they go to. */
  moved: Model;
  /** The voxels that they replace in that box. */
  covered: Uint8Array;
  checksum: number;
}

/** The work of moving a box of this size, in voxels. */
export function costOfMove([x, y, z]: Vec3): number {
  return Math.max(x * y * z, COLUMN_COST * x * z);
}

export function checkMoveSize(size: Vec3): void {
  if (costOfMove(size) <= LIMITS.moveVoxels) return;
  throw new Refusal(
    `A selection of ${size.join(' × ')} is too large to move; the limit is ${formatCount(LIMITS.moveVoxels)} ` +
      'voxels, and a column counts as at least 64. Cut and paste it instead.',
  );
}

/** Works out a move, and changes nothing. A page calls this to learn the checksum, and what the move will cover. */
export function planMove(voxels: VoxelSource, palette: Palette, move: MoveEdit): MovePlan {
  checkMoveSize(move.size);
  const cutInside = (source: VoxelSource, at: Vec3, size: Vec3): Model => {
    const box = boundsOfStamp({ at, size });
    if (!box.every((cell) => source.grid.contains(...cell)))
      throw new Refusal('It reaches outside the world, so it was left where it was.');
    return cutModel(source, palette, box);
  };
  const taken = cutInside(voxels, move.at, move.size);
  keepWhere(taken.cells, inflateCells('move', move.size, move.mask, 1));
  const uncovered = move.under
    ? inflateCells('move', move.size, move.under, palette.entries.length)
    : new Uint8Array(taken.cells.length);
  keepWhere(uncovered, taken.cells);
  if (palette.hasSpareAmong(uncovered))
    throw new Refusal('Bad move. It uncovers a colour that no voxel has had.');

  const moved = orientModel(taken, move.orientation);
  const lifted = new VoxelWriter(new Draft(voxels));
  writeCells(lifted, move.at, taken, (i) => uncovered[i]);
  const covered = cutInside(lifted.draft, move.to, moved.size).cells;
  keepWhere(covered, moved.cells);
  return { taken, uncovered, moved, covered, checksum: hashWords(covered, hashWords(taken.cells)) };
}

function moveVoxels(writer: VoxelWriter, palette: Palette, move: MoveEdit): void {
  const { taken, uncovered, moved, checksum } = planMove(writer.draft, palette, move);
  if (move.checksum !== undefined && move.checksum !== checksum)
    throw new Refusal('Somebody changed those voxels meanwhile, so they were left where they were.');
  writeCells(writer, move.at, taken, (i) => uncovered[i]);
  writeCells(writer, move.to, moved, (i) => moved.cells[i]);
}

/** Turns to air each cell whose counterpart in the mask is 0. */
export function keepWhere(cells: Uint8Array, mask: Uint8Array): void {
  for (let i = 0; i < cells.length; i++) if (mask[i] === 0) cells[i] = AIR;
}
