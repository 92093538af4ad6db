/** What the sand's step needs of the settings, worked out once for every back end. */
import type { FlowSettings } from '../../water/settings';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { type Binding, BINDINGS } from '../layer';

/** The steepest slopes that each sand stands at, and the current, in voxels a second, that begins to move it. */
export const STRENGTHS: Record<Binding, { dry: number; wet: number; critical: number }> = {
  loose: { dry: 0.7, wet: 0.45, critical: 0.5 },
  packed: { dry: 4, wet: 1.25, critical: 1.2 },
  grass: { dry: 1.5, wet: 1.25, critical: 2.5 },
};

/** The moving layer's thickness at an `erosion` of 1, in voxels, for each (voxel a second)² over the critical speed. */
export const CARRYING_RATE = 1 / 60;

/** The same three as `STRENGTHS`: two drops, and the square of a speed as `squared` gives it. */
export type Strength = [dry: number, wet: number, critical: number];

export interface SandCoefficients {
  /** The moving layer's thickness for each unit of stress, in 1/2²⁴ voxel. */
  carrying: number;
  /** The strength of each binding. */
  strengths: Strength[];
}

/** The square of a speed in 1/65536 voxel a tick, in 1/2²⁰. */
export function squared(speed: number): number {
  return ((speed >> 1) * (speed >> 1)) >> 10;
}

export function sandCoefficientsOf({ erosion }: FlowSettings): SandCoefficients {
  return {
    carrying: Math.round(16 * erosion * CARRYING_RATE * TICKS_PER_SECOND * TICKS_PER_SECOND),
    strengths: BINDINGS.map((binding) => {
      const { dry, wet, critical } = STRENGTHS[binding];
      return [Math.round(dry * ONE), Math.round(wet * ONE), squared((critical * ONE) / TICKS_PER_SECOND)];
    }),
  };
}
