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

/** Room in a message for all of a move but its cells. */
const OTHER_BYTES = 256;

/** Voxels that were just set down. Moved again, they take none of their neighbours, and give back what they covered. */
export interface Placed {
  /** Cells of their box, which are not air where they stand. */
  cells: Uint8Array;
  /** Cells of their box: the voxel values that they replaced. */
  covered: Uint8Array;
}

/** What a model will be once it is stamped into the land, which must hold all of it. */
export function placedByStamp({ voxels, palette }: EditContext, { size, cells }: Model, at: Vec3): Placed {
  const covered = cutModel(voxels, palette, boundsOfStamp({ at, size })).cells;
  keepWhere(covered, cells);
  return { cells, covered };
}

/** A move of the voxels that are in a box now, which goes nowhere yet. Throws a Refusal if there can be none. */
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

/** Ties a move to the land as its player sees it now. Throws a Refusal if it cannot go there. */
export function setDown(
  { voxels, palette }: EditContext,
  move: MoveEdit,
): { command: MoveEdit; placed: Placed } {
  const { moved, covered, checksum } = planMove(voxels, palette, move);
  return { command: { ...move, checksum }, placed: { cells: moved.cells, covered } };
}
