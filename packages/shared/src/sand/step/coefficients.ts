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

/** The same three as `STRENGTHS`: two drops, and the square of a speed as `squared` gives it. */
export type Strength = [dry: number, wet: number, critical: number];

export interface SandCoefficients {
  /** The setting `erosion`, in 1/256. */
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
    carrying: Math.ceil(256 * erosion),
    strengths: BINDINGS.map((binding) => {
      const { dry, wet, critical } = STRENGTHS[binding];
      return [Math.round(dry * ONE), Math.round(wet * ONE), squared((critical * ONE) / TICKS_PER_SECOND)];
    }),
  };
}
