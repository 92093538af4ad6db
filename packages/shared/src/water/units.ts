export const TICKS_PER_SECOND = 30;
export const MAX_STEPS_PER_FRAME = 8;

/** One voxel of height or of volume. A link's velocity, in voxels a tick, is 256 times finer. */
export const ONE = 65536;

/** A rain of 1/65536 voxel a tick, in voxels a minute. */
export const RAIN_UNIT = (60 * TICKS_PER_SECOND) / ONE;

/** The ceiling of a basin that has none, in voxels. */
export const SKY = 0x3fff;

/** The floor of a padding column, in 1/65536 voxel. It is the highest whole floor that a span can hold. */
export const WALL_FLOOR = 511 * ONE;

/** A floor is a multiple of 1/4096 voxel. */
export const FLOOR_STEPS = 4096;

/** The version of the water's arithmetic. Machines that step together need the same; stored worlds open under any. */
export const RULES_VERSION = 2;
