import type { StoredSnapshot } from '@spillway/shared/sync/log/journal';

const BYTES_PER_WORLD = 16 * 1024 * 1024;
const BYTES_PER_COLUMN = 160;

/**
 * The memory that a world is reckoned to take while it is open, with every voxel stored. The process's own
 * figure would not do: it counts running jobs, and closed worlds until they are collected.
 */
export function estimateMemoryBytes({ image }: StoredSnapshot): number {
  const [width, height, depth] = image.header.charter.size;
  return BYTES_PER_WORLD + width * depth * (BYTES_PER_COLUMN + height);
}
