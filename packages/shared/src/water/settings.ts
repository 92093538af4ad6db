import type { TrueScale } from '../world/scale';
import { DEFAULT_TIME_OF_DAY, type TimeOfDay, timeOfDayAfter } from '../world/time-of-day';
import type { Metric } from './gravity/planes';
import { type Edge, NO_SIDES, retimed, type Sides, sidesAfter, type Swell, type Tide } from './world-sides';
import { ONE, TICKS_PER_SECOND } from './units';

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
  /** How fast currents carry sand and break wood, as a multiple of the usual rate. 0 holds both still. */
  erosion: number;
  /** What each sky basin gains in a tick, and then loses, in 1/65536 voxel. Each may have a fraction. */
  rain: number;
  evaporation: number;
  /** What all ground but paving soaks up, in millimetres an hour; or null to go by the kind of ground. */
  soak: number | null;
  /** What lies beyond each side that `sides` leaves null. */
  edges: Edge;
  sides: Sides;
  /** The tide and the swell come in over each side that is a sea. */
  tide: Tide;
  swell: Swell;
  /** The scale of a real place. A world adds it from its spec, so it is no setting of its own. */
  scale?: TrueScale | null;
}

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

export interface Settings extends Omit<FlowSettings, 'scale'>, GravitySettings, TimeOfDay {
  /** The slope of water at rest along x and z, in 1/65536 voxel for each column. */
  slope: readonly [number, number];
  /** Steps in each tick of the server's clock. 0 is paused. */
  speed: number;
  /** The height of the sea at the middle of the world, in 1/65536 voxel. */
  seaLevel: number;
}

/** What a command may change. The sides, the tide and the swell keep the fields that it leaves out. */
export interface SettingsChanges extends Partial<Omit<Settings, 'sides' | 'tide' | 'swell'>> {
  sides?: Partial<Sides>;
  tide?: Partial<Omit<Tide, 'phase'>>;
  swell?: Partial<Omit<Swell, 'phase'>>;
}

/** Returns the whole new value of each setting that a command changes at this tick. */
export function completed(before: Settings, changes: SettingsChanges, tick: number): Partial<Settings> {
  const { sides, tide, swell, ...plain } = changes;
  const whole: Partial<Settings> = plain;
  if (sides || changes.edges) whole.sides = sidesAfter(before, changes.edges, sides);
  if (tide) {
    const { range, period } = { ...before.tide, ...tide };
    whole.tide = { range, ...retimed(before.tide, before.tide.range > 0, range > 0, period, tick) };
  }
  if (swell) {
    const { height, period } = { ...before.swell, ...swell };
    whole.swell = { height, ...retimed(before.swell, before.swell.height > 0, height > 0, period, tick) };
  }
  if (changes.hour !== undefined || changes.dayLength !== undefined)
    Object.assign(whole, timeOfDayAfter(before, changes, tick));
  return whole;
}

/** The steepest tilt of gravity, in radians. */
export const MAX_TILT = 0.5;

/** No value in these ranges overflows the arithmetic. */
export const SETTING_RANGES = {
  fluidity: [64, 2047],
  threshold: [0, 256],
  inertia: [0, 256],
  roughness: [0, 1],
  erosion: [0, 8],
  // The tangent of the greatest tilt.
  slope: [-35802, 35802],
  speed: [0, 8],
  rain: [0, 256],
  evaporation: [0, 256],
  soak: [0, 1000],
  seaLevel: [0, 256 * ONE],
  tideRange: [0, 32 * ONE],
  tidePeriod: [10 * TICKS_PER_SECOND, 86_400 * TICKS_PER_SECOND],
  swellHeight: [0, 8 * ONE],
  swellPeriod: [2 * TICKS_PER_SECOND, 60 * TICKS_PER_SECOND],
  hour: [0, 24],
  dayLength: [0, 86_400],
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

/** Water that keeps its momentum, and water that loses some in every tick and so settles sooner. */
export const REAL_WATER = { threshold: 8, inertia: 256 };
export const CALM_WATER = { threshold: 32, inertia: 255 };

/** Fluidity 714 is the Earth's gravity, for voxels of a metre. */
export const DEFAULT_SETTINGS: Settings = {
  fluidity: 714,
  ...REAL_WATER,
  roughness: null,
  erosion: 1,
  slope: [0, 0],
  speed: 1,
  rain: 0,
  evaporation: 0,
  soak: 0,
  edges: 'wall',
  sides: NO_SIDES,
  seaLevel: 0,
  tide: { range: 0, period: 120 * TICKS_PER_SECOND, phase: 0 },
  swell: { height: 0, period: 6 * TICKS_PER_SECOND, phase: 0 },
  ...DEFAULT_GRAVITY,
  ...DEFAULT_TIME_OF_DAY,
};
