export const TICKS_PER_SECOND = 30;
export const MAX_STEPS_PER_FRAME = 8;

/** One voxel of height or of volume. The flow of a link is 256 times finer. */
export const ONE = 65536;

/** A rain of 1/65536 voxel a tick, in voxels a minute. */
export const RAIN_UNIT = (60 * TICKS_PER_SECOND) / ONE;

/** The ceiling of a basin that has none, in voxels; also the floor of a padding column. */
export const SKY = 0x3fff;

/** The version of the water's arithmetic. Machines that step together need the same; stored worlds open under any. */
export const RULES_VERSION = 1;
