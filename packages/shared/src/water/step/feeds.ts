/** Springs, sinks, the world's sides and showers. Both CPU back ends run this. Twin: `shaders/water/feeds.wgsl`. */
import { amountAt } from '../rates';
import { DRAIN, type Exchange, HELD_SEA, OPEN_SEA, roomIn, supplied } from '../sources';
import { ONE } from '../units';
import { heldBySea, isWashed, openToSea, type SeaState } from './sea';
import { markDirty, type StepState } from './state';

/** Runs the feed that starts at word `at` of a list, and counts its water. Returns whether its basin changed. */
export function applyFeed(
  step: SeaState & Pick<StepState, 'state'>,
  feeds: Int32Array,
  at: number,
  exchange: Exchange,
): boolean {
  const { slots, state } = step;
  const [basin, tile, rate] = [feeds[at], feeds[at + 1], amountAt(feeds[at + 2], feeds[at + 6], step.tick)];
  const [boundary, level] = [feeds[at + 3], feeds[at + 4]];
  const room = roomIn(slots.shape[basin], slots.grid.size[1] * ONE);
  let water = supplied(state[basin], rate, room);
  if (boundary === DRAIN) water = 0;
  if (boundary === HELD_SEA) water = heldBySea(step, basin, level);
  if (boundary === OPEN_SEA) water = openToSea(step, basin, water, level);
  // A tide stands still as it turns, and leaves a beach dry, without having ended.
  if (boundary >= HELD_SEA && isWashed(step, basin, level)) markDirty(step, tile);
  // A rate with a fraction acts only in some ticks, and has to stay awake for them while it can act at all.
  if (feeds[at + 6] !== 0 && (feeds[at + 2] >= 0 ? water < room : water > 0)) markDirty(step, tile);
  if (water === state[basin]) return false;
  exchange.added += Math.max(0, water - state[basin]);
  exchange.taken += Math.max(0, state[basin] - water);
  state[basin] = water;
  markDirty(step, tile);
  return true;
}
