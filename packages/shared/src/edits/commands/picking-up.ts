/** The page's side of a move: which voxels a player has in hand, and the command that sets them down. */
import { deflateSync } from 'fflate';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import type { Vec3 } from '../../vector';
import { AIR } from '../../voxels/chunk';
import { cutModel, type Model, UPRIGHT } from '../../voxels/model';
import type { EditContext } from '../history/targets';
import { checkMoveSize, keepWhere, type MoveEdit, planMove } from './move';
import { boundsOfStamp } from './stamp';

/** The bytes of a move's message that are kept for its fields other than `mask` and `under`. */
const OTHER_BYTES = 256;

/** Voxels that were just set down. Moved again, they take none of their neighbours, and give back what they covered. */
export interface Placed {
  /** A mask over their box, which is not air where they stand. */
  cells: Uint8Array;
  /** The voxel values that they replaced, for each cell of their box. */
  covered: Uint8Array;
}

/** Describes a model as it will be once it is stamped into the world, which must hold all of it. */
export function placedByStamp({ voxels, palette }: EditContext, { size, cells }: Model, at: Vec3): Placed {
  const covered = cutModel(voxels, palette, boundsOfStamp({ at, size })).cells;
  keepWhere(covered, cells);
  return { cells, covered };
}

/** Makes a move of the voxels that are in a box now, with no destination yet. Throws a Refusal if there can be none. */
export function pickUp({ voxels, palette }: EditContext, at: Vec3, size: Vec3, placed?: Placed): MoveEdit {
  checkMoveSize(size);
  const { cells } = cutModel(voxels, palette, boundsOfStamp({ at, size }));
  if (placed) keepWhere(cells, placed.cells);
  if (cells.every((cell) => cell === AIR)) throw new Refusal('There are no voxels in that selection.');
  const mask = deflateSync(cells.map((cell) => Number(cell !== AIR)));
  const under = placed?.covered.some((cell) => cell !== AIR) && deflateSync(placed.covered);
  if (mask.length + (under ? under.length : 0) > LIMITS.messageBytes - OTHER_BYTES)
    throw new Refusal('That selection is too intricate to move in one step. Cut and paste it instead.');
  return { tool: 'move', at, size, mask, ...(under && { under }), orientation: UPRIGHT, to: at };
}

/** Adds the checksum of the world as the player sees it now. Throws a Refusal if the move cannot be made. */
export function setDown(
  { voxels, palette }: EditContext,
  move: MoveEdit,
): { command: MoveEdit; placed: Placed } {
  const { moved, covered, checksum } = planMove(voxels, palette, move);
  return { command: { ...move, checksum }, placed: { cells: moved.cells, covered } };
}
