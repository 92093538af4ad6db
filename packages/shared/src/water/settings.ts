import type { Metric } from './gravity/planes';
import { ONE } from './units';

/** The settings that a step reads. */
export interface FlowSettings {
  /** Gravity, as g·dt² in 1/65536 voxel. */
  fluidity: number;
  /** A height difference below this, in 1/65536 voxel, loses to friction. */
  threshold: number;
  /** The share of a link's flow that outlasts a tick, in 1/256. */
  inertia: number;
  /** Manning's n for all ground: 0 for no friction, or null to go by the kind of ground. */
  roughness: number | null;
  /** What each sky basin gains in a tick, and then loses, in 1/65536 voxel. */
  rain: number;
  evaporation: number;
}

/** What can surround a world: a wall, a drop that takes all water, or a sea. */
export const EDGES = ['wall', 'drain', 'sea'] as const;

export const METRICS = ['Middle', 'RadiusIntersection'] as const satisfies Metric[];

/** What pulls on a planet's sea. Angles are in degrees. A flat world keeps the defaults. */
export interface GravitySettings {
  /** How long one turn takes, in the planet's own seconds; 0 for no spin. */
  day: number;
  /** Where the spin's axis comes out of the ground. */
  axisLatitude: number;
  axisLongitude: number;
  /** Multiplies the spin's bulge, to stand for the attraction of the bulge itself. */
  bulge: number;
  /** The moon's mass, as a multiple of that of the Earth's moon; 0 for no moon. */
  moonMass: number;
  /** The moon's distance, in radii of the planet. */
  moonDistance: number;
  /** How long one orbit takes, in seconds of simulated time; 0 holds the moon still. */
  moonOrbit: number;
  /** Where the moon stands overhead at tick 0. */
  moonLatitude: number;
  moonLongitude: number;
  metric: Metric;
}

export const DEFAULT_GRAVITY: GravitySettings = {
  day: 0,
  axisLatitude: 90,
  axisLongitude: 0,
  bulge: 1,
  moonMass: 0,
  moonDistance: 60,
  moonOrbit: 0,
  moonLatitude: 0,
  moonLongitude: 0,
  metric: 'Middle',
};

export interface Settings extends FlowSettings, GravitySettings {
  /** The slope of water at rest along x and z, in 1/65536 voxel for each column. */
  slope: readonly [number, number];
  /** Steps in each tick of the server's clock. 0 is paused. */
  speed: number;
  edges: (typeof EDGES)[number];
  /** The height of the sea at the middle of the world, in 1/65536 voxel. */
  seaLevel: number;
}

/** The steepest tilt of gravity, in radians. */
export const MAX_TILT = 0.5;

/** No value in these ranges overflows the arithmetic. */
export const SETTING_RANGES = {
  fluidity: [64, 2047],
  threshold: [0, 256],
  inertia: [0, 256],
  roughness: [0, 1],
  // The tangent of the greatest tilt.
  slope: [-35802, 35802],
  speed: [0, 8],
  rain: [0, 256],
  evaporation: [0, 256],
  seaLevel: [0, 256 * ONE],
  // A planet's own size narrows these: see `overflowUnder`.
  day: [0, 365 * 86_400],
  axisLatitude: [-90, 90],
  axisLongitude: [-180, 180],
  bulge: [1, 2.5],
  moonMass: [0, 100_000],
  moonDistance: [3, 200],
  moonOrbit: [0, 3600],
  moonLatitude: [-90, 90],
  moonLongitude: [-180, 180],
} as const;

/** Fluidity 714 is the Earth's gravity, for voxels of a metre. */
export const DEFAULT_SETTINGS: Settings = {
  fluidity: 714,
  threshold: 8,
  inertia: 256,
  roughness: null,
  slope: [0, 0],
  speed: 1,
  rain: 0,
  evaporation: 0,
  edges: 'wall',
  seaLevel: 0,
  ...DEFAULT_GRAVITY,
};
