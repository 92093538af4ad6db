/** What the transfer pass reads. */
export interface FlowSettings {
  /** g·dt² in 1/65536 voxel. */
  fluidity: number;
  /** A height difference below this, in 1/65536 voxel, loses to friction. */
  threshold: number;
  /** The share of a link's flow that outlasts a tick, in 1/256. */
  inertia: number;
}

export interface Settings extends FlowSettings {
  /** The slope of water at rest along x and z, in 1/65536 voxel for each column. */
  slope: readonly [number, number];
  /** Steps in each tick of the server's clock. 0 is paused. */
  speed: number;
}

/** No value in these ranges overflows the arithmetic or keeps water from resting. */
export const SETTING_RANGES = {
  fluidity: [64, 2047],
  // Under twice the pressure factor, pipes never rest.
  threshold: [32, 256],
  inertia: [0, 255],
  // tan 0.5
  slope: [-35802, 35802],
  speed: [0, 8],
} as const;

/** Fluidity 714 is the Earth's gravity, for voxels of a metre. */
export const DEFAULT_SETTINGS: Settings = {
  fluidity: 714,
  threshold: 32,
  inertia: 255,
  slope: [0, 0],
  speed: 1,
};
