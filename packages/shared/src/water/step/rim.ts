/**
 * The columns along the sides that are a drain or a closed sea. Their feeds hold them at a level, so pass 1 reads that
 * level, and not the water that has just run in or out. Twins: `shaders/water/rim.wgsl`, `wasm/rim.ts`.
 */
import type { Grid } from '../../world/grid';
import type { FlowSettings } from '../settings';
import { kindOfSide, type SideName } from '../world-sides';

/** The x of the west and east sides, and the z of the north and south ones. */
export type Rim = readonly [west: number, east: number, north: number, south: number];

/** Stands for any other side. No column has this x or z, even in a halo. */
const NOWHERE = -64;

export function rimOf({ size }: Grid, settings: FlowSettings): Rim {
  const at = (side: SideName, place: number): number =>
    ['drain', 'held sea'].includes(kindOfSide(settings, side)) ? place : NOWHERE;
  return [at('west', 0), at('east', size[0] - 1), at('north', 0), at('south', size[2] - 1)];
}

export function isOnRim(grid: Grid, [west, east, north, south]: Rim, column: number): boolean {
  const [x, z] = [grid.xOf(column), grid.zOf(column)];
  return x === west || x === east || z === north || z === south;
}
