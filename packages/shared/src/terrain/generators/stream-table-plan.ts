/**
 * The measurements of the stream table, in voxels. The generator, the `screed` command and the page's panel all
 * work from them. The tray fills the world. Its river runs east, along x, into a sea beyond the open east side.
 */
import { hashWords } from '../../mix';
import type { Vec3 } from '../../vector';
import type { WorldSpec } from '../../world/spec';

export const TABLE_SIZE: Vec3 = [128, 24, 64];
/** The height of the tray's floor, and the thickness of its walls. */
export const TRAY_FLOOR = 2;
export const TRAY_WALL = 2;
export const INLET = 'Inlet';

/** The range and the starting value of each control. Rates are in voxels a second. */
export const CONTROLS = {
  discharge: { range: [0, 12], start: 4 },
  feed: { range: [0, 5], start: 0 },
  baseLevel: { range: [2.5, 7], start: 5 },
  /** The fall of freshly laid sand, in voxels for each column. */
  slope: { range: [0.01, 0.06], start: 0.04 },
} as const;

/** Fresh sand ends in a shore, this far along the tray and this high over its floor. */
const SHORE = { at: 0.7, height: 3.3, slope: 0.3 };
/** Fresh sand falls toward its middle line, where a shallow groove starts the river. */
const CROSS_SLOPE = 0.005;
const GROOVE = { halfWidth: 4, depth: 0.25 };
/** Low bumps keep a river from running dead straight. */
const BUMPS = { height: 0.14, length: 9, width: 4 };

export function isStreamTable({ origin }: WorldSpec): boolean {
  return origin.generator === 'stream-table';
}

export function isInTray([, , depth]: Vec3, x: number, z: number): boolean {
  return x >= TRAY_WALL && z >= TRAY_WALL && z < depth - TRAY_WALL;
}

export function shoreOf([width]: Vec3): number {
  return Math.floor(SHORE.at * width);
}

/** The line of a section down the middle of the tray. */
export function profileOf(size: Vec3): { from: Vec3; to: Vec3 } {
  const [y, z] = [rimOf(size), size[2] >> 1];
  return { from: [TRAY_WALL, y, z], to: [size[0] - 1, y, z] };
}

/** The height of the tray's walls, which hold the steepest sand. */
export function rimOf(size: Vec3): number {
  const sand = SHORE.height + CONTROLS.slope.range[1] * shoreOf(size);
  return Math.min(size[1] - 1, TRAY_FLOOR + Math.ceil(sand) + 1);
}

/** Returns smooth noise from −1 to 1, with features about 1 apart. It is written out to keep a library off the page. */
function valueNoise(seed: number, u: number, v: number): number {
  const [i, j] = [Math.floor(u), Math.floor(v)];
  const [s, t] = [u - i, v - j].map((part) => part * part * (3 - 2 * part));
  const at = (di: number, dj: number): number => hashWords([i + di, j + dj], seed) / 0x8000_0000 - 1;
  return (1 - t) * ((1 - s) * at(0, 0) + s * at(1, 0)) + t * ((1 - s) * at(0, 1) + s * at(1, 1));
}

/** Returns the height of freshly laid sand in each column. It is under the walls, and out at sea under the floor. */
export function freshSandOf(size: Vec3, seed: number, slope: number): (x: number, z: number) => number {
  const [shore, highest] = [shoreOf(size), rimOf(size) - 1];
  return (x, z) => {
    const [inland, across] = [shore - x, Math.abs(z + 0.5 - size[2] / 2)];
    const plane = SHORE.height + inland * (inland > 0 ? slope : SHORE.slope) + CROSS_SLOPE * across;
    const groove = GROOVE.depth * Math.max(0, 1 - across / GROOVE.halfWidth);
    const bumps = BUMPS.height * valueNoise(seed, x / BUMPS.length, z / BUMPS.width);
    return Math.min(TRAY_FLOOR + plane, highest) - groove + bumps;
  };
}
