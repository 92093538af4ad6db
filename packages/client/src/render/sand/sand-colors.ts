/** The linear colours of sand. */
import type { Binding } from '@spillway/shared/sand/layer';
import type { Vec3 } from '@spillway/shared/vector';

export const SAND_COLORS = {
  loose: [0.69, 0.57, 0.35],
  packed: [0.58, 0.45, 0.255],
  grass: [0.215, 0.4, 0.085],
} satisfies Record<Binding, Vec3>;

/** Wet sand is darker than other wet ground, by these factors. */
export const WET_SAND: Vec3 = [0.8, 0.75, 0.68];
