import type { StoredSnapshot } from '@spillway/shared/sync/log/journal';

const BYTES_PER_WORLD = 16 * 1024 * 1024;
const BYTES_PER_COLUMN = 160;
/** Sand takes two words in each basin, and about as much again in the snapshots that are kept of it. */
const SAND_BYTES_PER_COLUMN = 16;

/**
 * Estimates the memory of an open world with every voxel stored. The process's memory use cannot stand in for this,
 * as it includes running jobs, and closed worlds until they are collected.
 */
export function estimateMemoryBytes({ image }: StoredSnapshot): number {
  const [width, height, depth] = image.header.charter.size;
  const sand = image.header.sandLedger ? SAND_BYTES_PER_COLUMN : 0;
  return BYTES_PER_WORLD + width * depth * (BYTES_PER_COLUMN + sand + height);
}
