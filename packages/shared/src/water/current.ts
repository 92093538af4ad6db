/** The current that boats, scripts and the picture follow. It comes from the state alone, so it needs no step. */
import { ownsSide } from '../world/grid';
import { ceilingOf, floorOf, type Slots } from './slots';
import type { Coefficients } from './step/coefficients';
import { carriedDepth } from './step/transfer';
import { ONE, TICKS_PER_SECOND } from './units';

export interface WaterState {
  slots: Slots;
  state: ArrayLike<number>;
  coefficients: Coefficients;
}

/** A link's velocity of 1, in voxels a second. */
export const VELOCITY_UNIT = TICKS_PER_SECOND / (256 * ONE);

/**
 * A basin's velocity along x and z, averaged over its depth, in voxels a second: the mean of the discharges through
 * its opposite sides, over its depth. A link that brings deeper water, as at a front, counts with its own velocity.
 */
export function velocityOf(
  { slots, state, coefficients }: WaterState,
  column: number,
  basin: number,
): [x: number, z: number] {
  const { shape } = slots;
  const depth = Math.min(state[basin], ceilingOf(shape[basin]) - floorOf(shape[basin]));
  const velocity: [number, number] = [0, 0];
  if (depth <= 0) return velocity;
  slots.forEachLink(column, basin, (link, direction, other) => {
    const [from, to] = state[link] > 0 === ownsSide(direction) ? [basin, other] : [other, basin];
    const carried = carriedDepth(shape[from], state[from], shape[to], coefficients.deep);
    velocity[direction & 1] += (VELOCITY_UNIT / 2) * state[link] * Math.min(1, carried / depth);
  });
  return velocity;
}
