import type { Vec3 } from '../vector';
import type { Settings } from './settings';
import { ONE } from './units';
import { kindOfSide, SIDE_NAMES, type SideName } from './world-sides';

/** How far a tilted sea stands over its level at the middle of the world, in a column. */
export function tiltAt([width, , depth]: Vec3, slope: Settings['slope'], x: number, z: number): number {
  return slope[0] * (x - (width >> 1)) + slope[1] * (z - (depth >> 1));
}

/**
 * The sea's level at the middle of the world. It is `seaLevel`, or less if high water would then stand over the world's
 * top on a side that is a sea. No source fills a basin past the top, and a sea that was only cut off there would not be
 * level, so it would flow for ever.
 */
export function seaLevelOf(size: Vec3, settings: Settings): number {
  const { seaLevel, slope, tide, swell } = settings;
  const tilts = SIDE_NAMES.filter((side) => kindOfSide(settings, side).endsWith('sea'))
    .flatMap((side) => endsOf(side, size))
    .map(([x, z]) => tiltAt(size, slope, x, z));
  const highWater = (tide.range >> 1) + swell.height;
  return Math.min(seaLevel, size[1] * ONE - highWater - Math.max(...tilts));
}

function endsOf(side: SideName, [width, , depth]: Vec3): [x: number, z: number][] {
  return side === 'west' || side === 'east'
    ? [0, depth - 1].map((z) => [side === 'west' ? 0 : width - 1, z])
    : [0, width - 1].map((x) => [x, side === 'north' ? 0 : depth - 1]);
}
