/** The constants of the step. `wasm/` imports this file, and the page writes these values into its shaders. */
import { ONE } from '../units';

/** A full roofed basin takes a little more water, and its head then rises this many times as fast. */
export const PRESSURE = 16;
/** How many ticks a basin counts as tight after it was last near its ceiling. */
export const TIGHT_TICKS = 255;
/** Two thirds of ONE. The links of a basin share this conductance, which keeps the scheme stable at any depth. */
export const STABLE_CONDUCTANCE = 43690;
/** Water thinner than this clings to the ground. */
export const FILM = 512;
/** Depth past this does not speed a link up. */
export const DEEP = 16 * ONE;
/** Outflow caps are computed from no more water than this, so that they cannot overflow. */
export const CAP_HEIGHT = 256 * ONE;
