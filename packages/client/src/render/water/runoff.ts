import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { ruleScaleOf, type TrueScale } from '@spillway/shared/world/scale';
import type { World } from '@spillway/shared/world/world';

/** The assumed length of a slope, in columns. All the rain on it runs over its foot. */
const SLOPE_COLUMNS = 11;
/** After a storm the slopes run dry in about this time. */
const DRAINING_TICKS = 12 * TICKS_PER_SECOND;
/** A real hillside: its length in columns, Manning's n over the root of its slope, and the seconds that it drains in. */
const HILLSIDE = { columns: 8, resistance: 0.2, seconds: 900 };

/**
 * Estimates the depth of the rain that runs down a hillside, in voxels. It uses the formula of a weir, since a slope of
 * voxels is a staircase of weirs.
 */
export function runoffDepth(world: World): number {
  const { settings, storm, tick, spec } = world;
  const scale = ruleScaleOf(spec);
  if (scale) return realRunoffDepth(world, scale);
  const lingering = storm ? storm.rain * Math.exp(Math.min(0, storm.end - tick) / DRAINING_TICKS) : 0;
  const discharge = (SLOPE_COLUMNS * (settings.rain + lingering) * TICKS_PER_SECOND) / ONE;
  return (discharge / 1.705) ** (2 / 3);
}

/** In a real place the rain runs off as a sheet, by Manning's formula. */
function realRunoffDepth({ settings, storm, tick }: World, scale: TrueScale): number {
  const drainingTicks = (HILLSIDE.seconds * TICKS_PER_SECOND) / scale.secondsPerSecond;
  let lingering = 0;
  if (storm) {
    const rows = [[0, storm.rain], ...(storm.table ?? [])];
    rows.forEach(([from, rain], i) => {
      const end = Math.min(storm.end, storm.start + (rows.at(i + 1)?.[0] ?? Infinity));
      if (storm.start + from <= Math.min(tick, end))
        lingering = Math.max(lingering, rain * Math.exp(Math.min(0, end - tick) / drainingTicks));
    });
  }
  const metresPerSecond = ((settings.rain + lingering) * scale.millimetresPerHour) / 3_600_000;
  const discharge = metresPerSecond * HILLSIDE.columns * scale.metresPerColumn;
  return (HILLSIDE.resistance * discharge) ** 0.6 / scale.metresPerLayer;
}
