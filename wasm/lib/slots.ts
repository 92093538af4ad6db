// The shape of a world's basins and links. Twin: packages/shared/src/water/slots.ts.
import { ONE } from '../../packages/shared/src/water/units';
import { shape, tileCount, tileSlot } from '../state';
import { TILE_COLUMNS } from './grid';
import { splat } from './lanes';
import { get } from './memory';

export const END = 0;

export function floorOf(basin: i32): i32 {
  return get(shape, basin) << 16;
}

export function ceilingOf(basin: i32): i32 {
  return get(shape, basin) & -ONE;
}

export function floorsOf(spans: v128): v128 {
  return i32x4.shl(spans, 16);
}

export function ceilingsOf(spans: v128): v128 {
  return v128.and(spans, splat(-ONE));
}

/** The slot that holds a roofed basin's timer. */
export function timerOf(basin: i32): i32 {
  return basin + 1;
}

/** The sky link of a tile's first column. */
export function firstSkyLink(tile: i32, axis: i32): i32 {
  return (tileCount * (1 + axis) + tile) * TILE_COLUMNS;
}

/** Whether a tile has any roofed basin or roofed link. */
export function hasRoofs(tile: i32): bool {
  return get(shape, tileSlot(tile)) !== 0;
}
