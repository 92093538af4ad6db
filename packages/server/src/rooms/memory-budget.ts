/** Keeps the open worlds of a process within `--max-memory`. */
import { LIMITS } from '@spillway/shared/limits';
import { formatCount } from '@spillway/shared/refusal';

const MEGABYTE = 1024 * 1024;

export interface MemoryUse {
  /** The world's estimate now, and before it was opened. */
  bytes: number;
  openingBytes: number;
}

/** Why a world that needs so many bytes cannot open beside some others, or null. The only world always opens. */
export function whyNoMemory(needed: number, others: readonly MemoryUse[], budget: number): string | null {
  const taken = totalOf(others);
  if (taken === 0 || taken + needed <= budget) return null;
  const [world, rest, all] = [needed, taken, budget].map((bytes) => formatCount(Math.ceil(bytes / MEGABYTE)));
  return `This server lacks the memory to open this world now: it needs ${world} MB, and other worlds take ${rest} of ${all} MB. Wait for one to empty.`;
}

/** The world that must close because the open ones have outgrown the budget: the one that grew most, but never the only one. */
export function worldToClose<World extends MemoryUse>(
  worlds: readonly World[],
  budget: number,
): World | null {
  if (worlds.length < 2 || totalOf(worlds) <= budget * LIMITS.memoryOverrun) return null;
  const growthOf = ({ bytes, openingBytes }: World): number => bytes - openingBytes;
  return worlds.reduce((most, world) => (growthOf(world) > growthOf(most) ? world : most));
}

function totalOf(worlds: readonly MemoryUse[]): number {
  return worlds.reduce((sum, { bytes }) => sum + bytes, 0);
}
