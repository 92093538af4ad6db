/** Dye or floats that a player drops on the water. A drop is passed on to every page, and is never stored. */
import type { Vec3 } from '../vector';

export const TRACER_KINDS = ['dye', 'floats'] as const;
export type TracerKind = (typeof TRACER_KINDS)[number];

/** A drop's spots are in this many steps to a voxel. */
export const SPOT_STEPS = 8;

/** The tracers are scattered within `radius` voxels of each spot. The colour is 0xRRGGBB. */
export type Drop = [kind: TracerKind, color: number, radius: number, spots: Vec3[]];
