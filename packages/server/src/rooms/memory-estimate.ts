import type { WorldHeader } from '@spillway/shared/world/world';

const BYTES_PER_WORLD = 16 * 1024 * 1024;
const BYTES_PER_COLUMN = 160;
/** Sand takes two words in each basin, and about as much again in the snapshots that are kept of it. */
const SAND_BYTES_PER_COLUMN = 16;
/** A flood's record takes four words, a copy of its three layers waits to be packed, and so may the flood before. */
const FLOOD_BYTES_PER_COLUMN = 40;

/**
 * Estimates the memory of an open world with every voxel stored. The process's memory use cannot stand in for this,
 * as it includes running jobs, and closed worlds until they are collected.
 */
export function estimateMemoryBytes(header: WorldHeader, hasFloods: boolean): number {
  const [width, height, depth] = header.charter.size;
  const sand = header.sandLedger ? SAND_BYTES_PER_COLUMN : 0;
  const floods = hasFloods ? FLOOD_BYTES_PER_COLUMN : 0;
  // A challenge keeps its start open beside the world, to price each edit against.
  const copies = header.challenge ? 2 : 1;
  return BYTES_PER_WORLD + copies * width * depth * (BYTES_PER_COLUMN + sand + floods + height);
}
