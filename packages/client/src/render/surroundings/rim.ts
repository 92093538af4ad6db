/** What a flat world shows along its rim, from which its surroundings carry on. */
import { bindingOf, BINDINGS, sandDepthOf } from '@spillway/shared/sand/layer';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelIn } from '@spillway/shared/voxels/voxels';
import { seaLevelOf } from '@spillway/shared/water/sea-level';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { kindOfSide, SIDE_NAMES, type SideName } from '@spillway/shared/water/world-sides';
import type { Grid } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { SAND_COLORS, WET_SAND } from '../sand/sand-colors';

/** These worlds are apparatus, models or cut open, so they stand on a floor and not in a landscape. */
const ON_A_FLOOR = ['flume', 'stream-table', 'fountains', 'caves', 'empty', 'model'];
/** The linear colour of the floor. */
export const FLOOR = [0.56, 0.59, 0.62];

export type RimWorld = Pick<World, 'grid' | 'basins' | 'voxels' | 'palette' | 'settings' | 'spec' | 'water'>;

/** A corner of the grid on the rim, and the column between it and the next corner. */
export interface RimPoint {
  x: number;
  z: number;
  column: number;
  side: SideName;
}

/** Returns the corners on the rim, clockwise from above. */
export function rimOf(grid: Grid): RimPoint[] {
  const [width, , depth] = grid.size;
  const along = (side: SideName, length: number, point: (i: number) => [x: number, z: number]): RimPoint[] =>
    Array.from({ length }, (_, i) => {
      const [[x, z], [toX, toZ]] = [point(i), point(i + 1)];
      return { x, z, side, column: grid.columnAt(Math.min(x, toX, width - 1), Math.min(z, toZ, depth - 1)) };
    });
  return [
    ...along('north', width, (i) => [i, 0]),
    ...along('east', depth, (i) => [width, i]),
    ...along('south', width, (i) => [width - i, depth]),
    ...along('west', depth, (i) => [0, depth - i]),
  ];
}

export function standsOnFloor({ spec }: Pick<World, 'spec'>): boolean {
  return ON_A_FLOOR.includes(spec.origin.generator);
}

/** Returns the height of a column's top, with its sand. */
export function heightOf({ basins, water }: RimWorld, column: number): number {
  return (floorOf(basins.shape[column]) + sandDepthOf(water.sand[column] ?? 0)) / ONE;
}

/** Returns the linear colour of a column's top. */
export function colorOf(
  { basins, voxels, palette, water }: RimWorld,
  column: number,
  isWet = false,
): number[] {
  const sand = water.sand[column] ?? 0;
  if (sandDepthOf(sand) > ONE / 8)
    return SAND_COLORS[BINDINGS[bindingOf(sand)]].map((value, i) => (isWet ? value * WET_SAND[i] : value));
  const top = Math.ceil(floorOf(basins.shape[column]) / ONE) - 1;
  const voxel = top < 0 ? AIR : voxelIn(voxels, column, top) || voxelIn(voxels, column, Math.max(0, top - 1));
  if (voxel === AIR) return FLOOR;
  return [16, 8, 0].map((shift) => (((palette.rgbOf(voxel) >> shift) & 255) / 255) ** 2);
}

/** The sea round a world. Heights are in voxels. */
export interface OuterSea {
  level: number;
  /** No tide or swell rises above this. */
  highest: number;
  /** The deepest column on a side that is a sea. The water all the way to the horizon is drawn as the water in it. */
  column: number;
}

/** A world in a landscape has a sea round it if any side is one, and a world on a floor only if all are. */
export function outerSeaOf(world: RimWorld, rim: readonly RimPoint[]): OuterSea | null {
  const { settings } = world;
  const sides = SIDE_NAMES.filter((side) => kindOfSide(settings, side).endsWith('sea'));
  if (sides.length < (standsOnFloor(world) ? SIDE_NAMES.length : 1)) return null;
  const { column } = rim
    .filter(({ side }) => sides.includes(side))
    .reduce((a, b) => (heightOf(world, b.column) < heightOf(world, a.column) ? b : a));
  const seaLevel = seaLevelOf(world.grid.size, settings);
  const highest = (seaLevel + settings.tide.range / 2 + settings.swell.height) / ONE;
  return heightOf(world, column) < highest ? { level: seaLevel / ONE, highest, column } : null;
}
