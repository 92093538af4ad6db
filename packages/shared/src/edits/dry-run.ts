/**
 * Tries the slices of a large edit without applying them, so that one which would pass the limit of roofed basins is
 * refused whole, and not half way. It comes before the edit is logged, so a replay never repeats it.
 */
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import type { Simulation } from '../world/world';
import { roofsGainedBy, whyTooManyRoofs } from './apply';
import { type Command, slice, specOfCommand } from './command';
import type { Author } from './history/history';
import type { Sliceable } from './slices';

/** Yields each slice before trying it, and returns why the edit must be refused, or null. */
export type DryRun = Generator<Command, string | null, void>;

export function* dryRun(world: Simulation, command: Command, author: Author): DryRun {
  try {
    const slices = slice(world, command, author);
    const maxGained = slices.reduce((sum, each) => sum + maxRoofsOf(each), 0);
    if (maxGained === 0 || world.basins.roofedCount + maxGained <= LIMITS.roofedBasins) return null;
    let [gained, peak] = [0, 0];
    for (const each of slices) {
      yield each;
      // A dry run undoes no stroke, so every slice has to work from the strokes as the first slice does.
      const { slice } = each as Sliceable;
      const alone = slice ? { ...each, slice: { ...slice, isFirst: true } } : each;
      gained += roofsGainedBy(world, alone, author);
      peak = Math.max(peak, gained);
    }
    return whyTooManyRoofs(world, peak);
  } catch (error) {
    // The edit itself will be refused for the same reason, with nothing done.
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function maxRoofsOf(command: Command): number {
  const { slice } = command as Sliceable;
  return (slice?.spots.length ?? 0) * (specOfCommand(command).slicing?.roofsPerSpot ?? 0);
}
