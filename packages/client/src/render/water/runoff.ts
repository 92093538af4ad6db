import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';

/** The assumed length of a slope, in columns. All the rain on it runs over its foot. */
const SLOPE_COLUMNS = 11;
/** After a storm the slopes run dry in about this time. */
const DRAINING_TICKS = 12 * TICKS_PER_SECOND;

/**
 * Estimates the depth of the rain that runs down a hillside, in voxels. It uses the formula of a weir, since a slope of
 * voxels is a staircase of weirs.
 */
export function runoffDepth({ settings, storm, tick }: World): number {
  const lingering = storm ? storm.rain * Math.exp(Math.min(0, storm.end - tick) / DRAINING_TICKS) : 0;
  const discharge = (SLOPE_COLUMNS * (settings.rain + lingering) * TICKS_PER_SECOND) / ONE;
  return (discharge / 1.705) ** (2 / 3);
}
