/** The current that boats, scripts and the picture follow. It comes from the state alone, so it needs no step. */
import { NONE, ownsSide } from '../world/grid';
import { ceilingOf, END, floorOf, type Slots } from './slots';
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
 * Twin, for sky basins: `wasm/speeds.ts`.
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
    const carried = carriedDepth(shape[from], state[from], shape[to], coefficients);
    velocity[direction & 1] += (VELOCITY_UNIT / 2) * state[link] * Math.min(1, carried / depth);
  });
  return velocity;
}

/**
 * One side's part of that: the velocity with which a basin's water leaves in a direction, averaged over its depth. It is
 * a whole number of 1/65536 voxel a tick, so that the GPU gets the same. Twin: `shaders/water/current.wgsl`.
 */
export function outflowOf(water: WaterState, column: number, basin: number, direction: number): number {
  const { slots, state } = water;
  const depth = Math.min(state[basin], ceilingOf(slots.shape[basin]) - floorOf(slots.shape[basin]));
  const skyLink = slots.skyLinkToward(column, direction);
  if (depth <= 0 || skyLink === NONE) return 0;
  const sign = ownsSide(direction) ? 1 : -1;
  let outflow = 0;
  if (basin === column)
    outflow = averaged(water, sign * state[skyLink], basin, slots.grid.beside(column, direction), depth);
  for (let link = slots.next[skyLink]; link !== END; link = slots.next[link]) {
    if (slots.nearBasin(link, direction) === basin)
      outflow += averaged(water, sign * state[link], basin, slots.farBasin(link, direction), depth);
  }
  return outflow;
}

/** A link's outward velocity, spread over the whole depth of the basin that it leaves. */
function averaged(water: WaterState, outward: number, basin: number, other: number, depth: number): number {
  const { shape } = water.slots;
  const velocity = (outward / 256) | 0;
  const from = velocity > 0 ? basin : other;
  const carried = carriedDepth(
    shape[from],
    water.state[from],
    shape[basin + other - from],
    water.coefficients,
  );
  return carried >= depth ? velocity : ((velocity * (((carried * 1024) / depth) | 0)) / 1024) | 0;
}
