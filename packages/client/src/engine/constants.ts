/**
 * The constants of the drawn water and its sound, in voxels and seconds. `wasm/picture` imports this file, and the page
 * writes these values into its shaders.
 */

export const G = 9.81;

/** The depth above which water is drawn. It is just over the film that never drains. */
export const DAMP_DEPTH = 0.0085;
/** How many ticks the ground stays damp after the water has left it. */
export const DRYING_TICKS = 255;
/** The share of the way to the true level that the drawn one has still to go after a tick. */
export const LAG = 0.4;
/** The same for the depth of sand, which moves only at every fourth tick. */
export const SAND_LAG = 0.68;
/** A drawn level or depth that is within 1/1024 of the true one jumps to it. */
export const SNAP = 0.0009765625;

/** A tile is drawn once water is within this many columns of it, since that news takes a moment to arrive. */
export const WET_MARGIN = 6;
/**
 * A tile's flags hold 1 if it has water, and 2 << direction if water is near that edge. The same five bits for sand start
 * at `SAND_FLAGS`, and `SAND_MOVING` is set if any of the sand is drawn at a new height.
 */
export const SAND_FLAGS = 5;
export const SAND_MOVING = 1 << (2 * SAND_FLAGS);

/** Foam falls to 1/e in this time, and is gone under 1/1024. */
export const FOAM_SECONDS = 1.6;
export const LEAST_FOAM = 0.0009765625;
/** Water does not break while the speeds at which it enters a basin add up to less than this. */
export const CALM_SPEED = 0.75;

// Each cause of foam has a value at which it starts, and one at which it is full.

/** A wave breaks when its surface rises faster than this share of its own speed. */
export const SURGE_START = 0.16;
export const SURGE_FULL = 0.5;
/** A wave counts as this much deeper, so that the films of rain on a slope do not break. */
export const SURGE_DEPTH = 0.25;
/** The front of a flood is where the depth grows by this many times itself in a second. A film counts as deeper. */
export const FRONT_START = 1;
export const FRONT_FULL = 4;
export const FRONT_DEPTH = 0.05;
/** The height of a fall, from its sill down to the surface. A step of one voxel is part of a slope, and no fall. */
export const FALL_START = 1;
export const FALL_FULL = 2.5;
/** The discharge of a fall that gives full foam, in square voxels a second. */
export const FALL_DISCHARGE = 0.3;
/** Shear, as the difference in speed between neighbouring columns. At its fullest it gives `SHEAR_FOAM`. */
export const SHEAR_START = 2;
export const SHEAR_FULL = 6;
export const SHEAR_FOAM = 0.7;

/** Mud falls to 1/e in this time, and is gone under `LEAST_MUD`. */
export const MUD_SECONDS = 6;
export const LEAST_MUD = 1e-6;
/** Water is as muddy as it gets when its moving layer of sand is this thick, plus this share of its depth. */
export const FULL_LOAD = 0.09;
export const FULL_SHARE = 0.12;

/** The side of the squares of columns over which the loss of power is summed. */
export const SQUARE = 8;
/**
 * A square's floats: all the power that it loses; the part of that lost in breaking waves; and the mean x, level and z
 * of the loss, with x and z counted from the tile's corner.
 */
export const SQUARE_WORDS = 5;
/** The drag coefficient of a bed. A current loses this times the cube of its speed. */
export const BED_DRAG = 0.003;
