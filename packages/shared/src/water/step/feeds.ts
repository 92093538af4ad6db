/** Springs, sinks, the world's edges and showers. Both CPU back ends run this. Twin: `shaders/water/feeds.wgsl`. */
import { type Exchange, FREE, roomIn, supplied } from '../sources';
import { ONE } from '../units';
import { markDirty, type StepState } from './state';

/** Runs the feed that starts at word `at` of a list, and counts its water. Returns whether its basin changed. */
export function applyFeed(
  step: Pick<StepState, 'slots' | 'state'>,
  feeds: Int32Array,
  at: number,
  exchange: Exchange,
): boolean {
  const { slots, state } = step;
  const [basin, tile, rate, held] = [feeds[at], feeds[at + 1], feeds[at + 2], feeds[at + 3]];
  const top = slots.grid.size[1] * ONE;
  const water = held === FREE ? supplied(state[basin], rate, roomIn(slots.shape[basin], top)) : held;
  if (water === state[basin]) return false;
  exchange.added += Math.max(0, water - state[basin]);
  exchange.taken += Math.max(0, state[basin] - water);
  state[basin] = water;
  markDirty(step, tile);
  return true;
}
