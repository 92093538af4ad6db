/** Lays a heightmap out as square columns for a flood study, and finds where water leaves it. */
import type { Heightmap } from '../../formats/heightmap/heightmap';
import { LIMITS } from '../../limits';
import { breachLimits, breachPits } from '../../terrain/import/breach';
import { fillGaps, findOutside } from '../../terrain/import/gaps';
import { averagePixels } from '../../terrain/import/heightmap-resample';
import type { SideName } from '../../water/world-sides';

/** A map's columns, with a margin of one all round. The lists run row by row. */
export interface Land {
  width: number;
  depth: number;
  metresPerColumn: number;
  /** The ground in metres, or NaN for a wall. */
  heights: Float64Array;
  /** Holds 1 where the map has land. Any other column that is no wall is an outlet. */
  isInside: Uint8Array;
  /** How many false pits there are. They have been breached, if that was asked for. */
  falsePits: number;
}

export interface LandOptions {
  closed: readonly SideName[];
  /** The most columns along the longer side. */
  size?: number;
  breach?: boolean;
}

/** Pixels whose sides differ by less than this share count as square. */
const SQUARE_ENOUGH = 0.01;

/** `map` is in metres, and has a `metresPerPixel`. */
export function layOutLand(map: Heightmap, { closed, size = LIMITS.maxSize[0], breach }: LandOptions): Land {
  const aspect = Math.abs(map.pixelAspect - 1) < SQUARE_ENOUGH ? 1 : map.pixelAspect;
  // A column is as wide as a pixel's shorter side, unless that makes too many.
  const sides = [map.width * aspect, map.height];
  const step = Math.max(Math.min(aspect, 1), Math.max(...sides) / size);
  const [across, down] = sides.map((side) => Math.max(1, Math.round(side / step)));
  const pixelsPerColumn = Math.sqrt((map.width * map.pixelAspect * map.height) / (across * down));
  const metresPerColumn = (map.metresPerPixel ?? 1) * pixelsPerColumn;

  const ground = averagePixels(map, [0, 0, map.width, map.height], across, down);
  const [width, depth] = [across + 2, down + 2];
  const withMargin = (): Float64Array => {
    const heights = new Float64Array(width * depth).fill(NaN);
    for (let z = 0; z < down; z++)
      heights.set(ground.subarray(z * across, (z + 1) * across), (z + 1) * width + 1);
    return heights;
  };
  // A gap that reaches the map's edge, as round a clipped catchment, is outside. A hole in the land is not.
  const isInside = findOutside(withMargin(), width).map((outside) => 1 - outside);
  fillGaps(ground, across);
  const filled = withMargin();
  // Land that borders the outside drains into it, and so is no pit.
  const breached = filled.map((height, i) => (isInside[i] ? height : -Infinity));
  const falsePits = breachPits(breached, width, breachLimits(metresPerColumn));
  const heights = (breach ? breached : filled).map((height, i) => (isInside[i] ? height : NaN));
  addOutlets(heights, isInside, width, closed);
  return { width, depth, metresPerColumn, heights, isInside, falsePits };
}

/** An outlet carries on the slope of the land behind it, so water leaves where the land falls toward an edge. */
function addOutlets(
  heights: Float64Array,
  isInside: Uint8Array,
  width: number,
  closed: readonly SideName[],
): void {
  const steps = Object.entries({ west: -1, east: 1, north: -width, south: width });
  for (const [, step] of steps.filter(([side]) => !closed.includes(side as SideName))) {
    isInside.forEach((inside, at) => {
      if (!inside || isInside[at + step]) return;
      const beyond = isInside[at - step] ? 2 * heights[at] - heights[at - step] : heights[at];
      if (!(heights[at + step] <= beyond)) heights[at + step] = beyond;
    });
  }
}
