/** Brings stored water up to the current rules. Only links have changed: basins and timers mean what they did. */
import { clamp } from '../vector';
import { ownsSide } from '../world/grid';
import { Patch } from './backend';
import type { CpuWater } from './cpu-water';
import { TOP_VELOCITY } from './step/constants';
import { carriedDepth } from './step/transfer';
import { ONE } from './units';

/** Rules 1 capped a link's discharge at a quarter of 256 voxels a tick. This is that, in 1/2²⁴. */
const MAX_DISCHARGE = 1 << 30;

/** Whether some rules keep a discharge in each link, and not a velocity. */
export function storesDischarge(rules: number): boolean {
  return rules < 2;
}

/** The largest number that some rules keep in a link. */
export function linkLimit(rules: number): number {
  return storesDischarge(rules) ? MAX_DISCHARGE : TOP_VELOCITY;
}

/**
 * Replaces the discharge in each link that a tile owns by the velocity that carries as much water. The basins of the
 * tiles around it must have been loaded.
 */
export function dischargesToVelocities(water: CpuWater, tile: number): void {
  const { slots, state, coefficients } = water;
  const patch = new Patch();
  for (const column of slots.grid.columnsOf(tile)) {
    for (const basin of slots.chain(column)) {
      slots.forEachLink(column, basin, (link, direction, other) => {
        if (!ownsSide(direction) || state[link] === 0) return;
        const [from, to] = state[link] > 0 ? [basin, other] : [other, basin];
        const depth = carriedDepth(slots.shape[from], state[from], slots.shape[to], coefficients);
        const velocity = depth === 0 ? 0 : Math.trunc((state[link] * ONE) / depth);
        patch.set(link, clamp(velocity, -TOP_VELOCITY, TOP_VELOCITY));
      });
    }
  }
  patch.set(slots.firstTile + tile, 1);
  water.write(patch);
}
