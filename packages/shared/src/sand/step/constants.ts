/** The constants of the sand's step. `wasm/` imports this file, and the page writes these values into its shaders. */
import { ONE } from '../../water/units';

/** A sand word holds its binding from this bit up. */
export const BINDING_SHIFT = 26;
/** A bed changes far more slowly than the water over it, so sand moves only at every so many ticks. */
export const SAND_TICKS = 4;
/** Water deeper than this weakens the sand under it and beside it. A sheet of rain does not. */
export const SOAKING_DEPTH = ONE / 16;
/** A drop or a rise counts as no more than this. */
export const MAX_DROP = 8 * ONE;
/** A slope that slumps gives this much more than its excess asks for, so that it comes to rest in a finite time. */
export const LEAST_SLUMP = ONE / 64;
/** The square of a speed counts as no more than this over the critical one. It is that of 15 voxels a second. */
export const MAX_STRESS = 1 << 18;
/** The moving layer's thickness for each unit of that stress, in 1/2²⁴ voxel. It is 1/60 voxel for each (voxel/s)². */
export const LOAD_PER_STRESS = 240;
/** The moving layer is no thicker than this. */
export const MAX_LOAD = ONE / 2;
/** The most that a current carries out of a basin in a step. With more, its drift downhill would overshoot. */
export const MAX_BED_LOAD = ONE / 8;
/** A current carries all of its load up a rise of this height, and none up one that is half a voxel more. */
export const EASY_CLIMB = ONE / 2;
/** A link fills the basin beyond it by at most 1 / 2^this of its room, since other links may fill it too. */
export const ROOM_SHIFT = 3;
