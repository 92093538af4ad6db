/** What the sand's step needs of the settings, worked out once for every back end. */
import type { FlowSettings } from '../../water/settings';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { UNSCALED } from '../../world/scale';
import { type Binding, BINDINGS } from '../layer';

/** The steepest slopes that each sand stands at, and the current, in m/s, that begins to move it. */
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

export function sandCoefficientsOf({ erosion, scale }: FlowSettings): SandCoefficients {
  const { metresPerColumn, metresPerLayer, metresPerSecond } = scale ?? UNSCALED;
  const dropOf = (slope: number): number =>
    Math.round(Math.min((slope * metresPerColumn) / metresPerLayer, 1024) * ONE);
  return {
    carrying: Math.ceil(256 * erosion),
    strengths: BINDINGS.map((binding) => {
      const { dry, wet, critical } = STRENGTHS[binding];
      const speed = Math.min(critical / metresPerSecond / TICKS_PER_SECOND, 1) * ONE;
      return [dropOf(dry), dropOf(wet), squared(speed)];
    }),
  };
}
