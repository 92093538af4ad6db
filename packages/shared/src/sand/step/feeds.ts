/** The sand that springs bring and open sides take. Both CPU back ends run this. Twin: `shaders/sand/feeds.wgsl`. */
import { type Exchange, INLAND } from '../../water/sources';
import { bedSpan, sandDepthOf } from '../layer';
import { roomOver } from './carry';
import { SAND_TICKS } from './constants';
import type { SandState } from './state';

/** Runs the feed that starts at word `at` of a list, and counts its sand. Returns whether its basin changed. */
export function feedSand(
  { slots, firm, sand }: SandState,
  feeds: Int32Array,
  at: number,
  exchange: Exchange,
): boolean {
  const [basin, boundary, rate] = [feeds[at], feeds[at + 3], feeds[at + 5]];
  const before = sand[basin];
  if (boundary === INLAND) {
    const added = Math.min(rate * SAND_TICKS, roomOver(slots, basin));
    exchange.added += added;
    sand[basin] += added;
  } else {
    exchange.taken += sandDepthOf(before);
    sand[basin] = 0;
  }
  slots.shape[basin] = bedSpan(firm.shape[basin], sand[basin]);
  return sand[basin] !== before;
}
