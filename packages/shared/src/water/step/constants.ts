/** The constants of the step. `wasm/` imports this file, and the page writes these values into its shaders. */
import { ONE } from '../units';

/** A full roofed basin takes a little more water, and its head then rises this many times as fast. */
export const PRESSURE = 16;
/** How many ticks a basin counts as tight after it was last near its ceiling. */
export const TIGHT_TICKS = 255;
/** The least Threshold of a tight link: twice the step in head that one unit of water makes there. */
export const TIGHT_THRESHOLD = 2 * PRESSURE;
/** The share of its velocity, in 1/2¹⁹, that a full pipe loses in a tick. Without it, a pipe rings for minutes. */
export const PIPE_DRAG = 2048;
/** Two thirds of ONE. The links of a basin share this much of Fluidity × depth, which keeps the scheme stable. */
export const STABLE_CONDUCTANCE = 43690;
/** Water thinner than this does not move, where a layer is a metre or less. */
export const FILM = 16;
/** Thin water clings to the ground until its depth × h_to passes this. Else a terrace would drain for hours. */
export const CLING = 32768;
/** A link carries no more depth than this, and less at a high Fluidity. */
export const DEEP = 16 * ONE;
/** A surface counts as no lower than this under a link's sill, where a layer is as high as a column is wide. */
export const FALL = 2 * ONE;
/** The greatest h_to that its byte holds. */
export const MAX_H_TO = 15 * ONE;
/** The fastest that a link flows: 0.7 voxel a tick, in 1/2²⁴. */
export const TOP_VELOCITY = 11744051;
/**
 * A tick is stable while the speeds along x and z add up to under 1 − √(2·g·depth). These give a line just under
 * that curve: 0.8 voxel a tick, less so much for each unit of Fluidity × depth.
 */
export const COURANT_LIMIT = 13421772;
export const COURANT_PER_CONDUCTANCE = 640;
/** An opening that shuts off all of the approaching water loses this many velocity heads, in 1/256. */
export const ENTRY_LOSS = 448;
/** From this Inertia up, pass 1 damps ripples. With less the water is damped anyway, and the term would be unstable. */
export const DAMPED_INERTIA = 128;
/** The most that a head is looked ahead by. A ripple needs no more, and a bore would be slowed. */
export const MAX_LEAD = ONE / 64;
/** Water thinner than this mixes as though it were this deep, which keeps a reciprocal short. */
export const MIN_MIXED_DEPTH = 32;
/** A step reads no more water than this from a basin, and no more over its ceiling, so that heads fit a word. */
export const MAX_WATER = 4096 * ONE;
export const MAX_EXCESS = 512 * ONE;
