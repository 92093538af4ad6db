// The shape of a world's basins and links. Twin: packages/shared/src/water/slots.ts.
import { SKY, WALL_FLOOR } from '../../packages/shared/src/water/units';
import { shape, tileCount, tileSlot } from '../state';
import { TILE_COLUMNS } from './grid';
import { splat } from './lanes';
import { get } from './memory';

export const END = 0;

/** The span of a padding column. */
export const WALL_SPAN = WALL_FLOOR << 7;

export function floorOf(basin: i32): i32 {
  return (get(shape, basin) >>> 7) & ~15;
}

export function ceilingOf(basin: i32): i32 {
  const ceiling = get(shape, basin) & 0xff;
  return select(ceiling, SKY, ceiling !== 0) << 16;
}

export function floorsOf(spans: v128): v128 {
  return v128.and(i32x4.shr_u(spans, 7), splat(~15));
}

export function ceilingsOf(spans: v128): v128 {
  const ceilings = v128.and(spans, splat(0xff));
  return i32x4.shl(v128.bitselect(splat(SKY), ceilings, i32x4.eq(ceilings, splat(0))), 16);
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
