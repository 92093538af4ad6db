// The texels of the water. Twin: packages/client/src/engine/surface.ts, which gives their layout.
import { DRYING_TICKS, SNAP } from '../../packages/client/src/engine/constants';
import { add, choose, LANES, splat } from '../lib/lanes';
import { getFour, setFour } from '../lib/memory';
import { BYTES } from './currents';
import { all, lesser, minus, plus, times, toVoxels } from './floats';
import { IS_SKIPPED } from './skipped';
import { flagsOf, partOf, setTexels, unionOf } from './texels';
import {
  areWet,
  dampDepth,
  floorsOf,
  NEXT_FOAM,
  NEXT_MUD,
  ownFour,
  SPANS,
  TEXELS,
  TILE_COLUMNS,
  WATERS,
} from './tile';

/** Returns the tile's flags. With `hasCurrents`, wet texels take the bytes that `updateCurrents` has left. */
export function updateLevels(ticks: f64, blend: f64, eases: bool, hasCurrents: bool): i32 {
  const easing = splat(eases ? -1 : 0);
  const damp = toVoxels(dampDepth);
  let flags = splat(0);
  for (let column = 0; column < TILE_COLUMNS; column += LANES) {
    const floor = floorsOf(ownFour(SPANS, column));
    const ground = toVoxels(floor);
    const level = toVoxels(add(floor, ownFour(WATERS, column)));
    const kept = f32x4.eq(partOf(TEXELS, column, 2), ground);
    const last = choose(v128.and(kept, easing), partOf(TEXELS, column, 0), level);
    const way = minus(level, last);
    const eased = choose(f32x4.lt(f32x4.abs(way), all(SNAP)), level, plus(last, times(way, all(blend))));

    const wet = areWet(column);
    const before = partOf(TEXELS, column, 3);
    const dampness = choose(f32x4.gt(before, all(0)), all(-DRYING_TICKS), before);
    const drying = v128.and(kept, lesser(all(0), plus(dampness, all(ticks))));
    const bytes = choose(wet, hasCurrents ? getFour(BYTES, column) : before, drying);

    const skipped = getFour(IS_SKIPPED, column);
    setTexels(TEXELS, column, skipped, eased, last, ground, bytes);
    setFour(NEXT_FOAM, column, v128.and(wet, getFour(NEXT_FOAM, column)));
    setFour(NEXT_MUD, column, v128.and(wet, getFour(NEXT_MUD, column)));
    const isDrawn = v128.or(wet, f32x4.gt(minus(eased, ground), damp));
    flags = v128.or(flags, flagsOf(column, v128.andnot(isDrawn, skipped)));
  }
  return unionOf(flags);
}
