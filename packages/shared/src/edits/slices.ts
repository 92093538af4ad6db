/** A server cuts a command that is too large for one frame into slices. */
import { LIMITS } from '../limits';

/** A slice is its command with this field. No player can send one. */
export interface Sliceable {
  /** The spots are tiles for a shape, and targets for the history. */
  slice?: { spots: number[]; isFirst: boolean };
}

export const SLICE_COST = LIMITS.voxelsAtOnce / 2;

/** Shares some spots out among slices. A command that needs only one slice stays as it is. */
export function cutIntoSlices<Command extends Sliceable>(
  command: Command,
  spots: number[],
  costPerSpot: number,
): Command[] {
  const each = Math.max(1, Math.floor(SLICE_COST / costPerSpot));
  if (spots.length <= each) return [command];
  return Array.from({ length: Math.ceil(spots.length / each) }, (_, i) => ({
    ...command,
    slice: { spots: spots.slice(i * each, (i + 1) * each), isFirst: i === 0 },
  }));
}
