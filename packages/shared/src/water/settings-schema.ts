import * as z from 'zod';
import { integerIn, numberIn } from '../parse';
import { DEFAULT_SETTINGS, METRICS, SETTING_RANGES, type Settings } from './settings';
import { EDGES } from './world-sides';

/** A shorter day would flash, most of all at the highest speed. */
const MIN_DAY_LENGTH = 60;

const slope = integerIn(SETTING_RANGES.slope);
const side = z.enum(EDGES).nullable().exactOptional();
const tide = z.strictObject({
  range: integerIn(SETTING_RANGES.tideRange).exactOptional(),
  period: integerIn(SETTING_RANGES.tidePeriod).exactOptional(),
});
const swell = z.strictObject({
  height: integerIn(SETTING_RANGES.swellHeight).exactOptional(),
  period: integerIn(SETTING_RANGES.swellPeriod).exactOptional(),
});

/** The changes of a command. */
export const settingsSchema = z.strictObject({
  fluidity: integerIn(SETTING_RANGES.fluidity).exactOptional(),
  threshold: integerIn(SETTING_RANGES.threshold).exactOptional(),
  inertia: integerIn(SETTING_RANGES.inertia).exactOptional(),
  roughness: numberIn(SETTING_RANGES.roughness).nullable().exactOptional(),
  erosion: numberIn(SETTING_RANGES.erosion).exactOptional(),
  slope: z.tuple([slope, slope]).exactOptional(),
  speed: integerIn(SETTING_RANGES.speed).exactOptional(),
  rain: numberIn(SETTING_RANGES.rain).exactOptional(),
  evaporation: numberIn(SETTING_RANGES.evaporation).exactOptional(),
  soak: numberIn(SETTING_RANGES.soak).nullable().exactOptional(),
  edges: z.enum(EDGES).exactOptional(),
  sides: z.strictObject({ west: side, east: side, north: side, south: side }).exactOptional(),
  seaLevel: integerIn(SETTING_RANGES.seaLevel).exactOptional(),
  tide: tide.exactOptional(),
  swell: swell.exactOptional(),
  hour: numberIn(SETTING_RANGES.hour).exactOptional(),
  dayLength: integerIn(SETTING_RANGES.dayLength)
    .refine(
      (seconds) => seconds === 0 || seconds >= MIN_DAY_LENGTH,
      `must be 0, or at least ${MIN_DAY_LENGTH} seconds`,
    )
    .exactOptional(),
  day: integerIn(SETTING_RANGES.day).exactOptional(),
  axisLatitude: numberIn(SETTING_RANGES.axisLatitude).exactOptional(),
  axisLongitude: numberIn(SETTING_RANGES.axisLongitude).exactOptional(),
  bulge: numberIn(SETTING_RANGES.bulge).exactOptional(),
  moonMass: numberIn(SETTING_RANGES.moonMass).exactOptional(),
  moonDistance: numberIn(SETTING_RANGES.moonDistance).exactOptional(),
  moonOrbit: integerIn(SETTING_RANGES.moonOrbit).exactOptional(),
  moonLatitude: numberIn(SETTING_RANGES.moonLatitude).exactOptional(),
  moonLongitude: numberIn(SETTING_RANGES.moonLongitude).exactOptional(),
  metric: z.enum(METRICS).exactOptional(),
});

const phase = integerIn([0, SETTING_RANGES.tidePeriod[1]]).exactOptional();

/** The settings of a file, where those that it leaves out have their defaults. */
export const storedSettingsSchema = settingsSchema
  .extend({ tide: tide.extend({ phase }).exactOptional(), swell: swell.extend({ phase }).exactOptional() })
  .transform((stored): Settings => ({
    ...DEFAULT_SETTINGS,
    ...stored,
    sides: { ...DEFAULT_SETTINGS.sides, ...stored.sides },
    tide: { ...DEFAULT_SETTINGS.tide, ...stored.tide },
    swell: { ...DEFAULT_SETTINGS.swell, ...stored.swell },
  }));
