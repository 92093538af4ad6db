import type { StoredSnapshot } from '@spillway/shared/sync/log/journal';

const BYTES_PER_WORLD = 16 * 1024 * 1024;
const BYTES_PER_COLUMN = 160;

/**
 * Estimates the memory of an open world with every voxel stored. The process's memory use cannot stand in for this,
 * as it includes running jobs, and closed worlds until they are collected.
 */
export function estimateMemoryBytes({ image }: StoredSnapshot): number {
  const [width, height, depth] = image.header.charter.size;
  return BYTES_PER_WORLD + width * depth * (BYTES_PER_COLUMN + height);
}
