import * as z from 'zod';
import { integerIn, numberIn } from '../parse';
import { EDGES, METRICS, SETTING_RANGES } from './settings';

const slope = integerIn(SETTING_RANGES.slope);
export const settingsSchema = z.strictObject({
  fluidity: integerIn(SETTING_RANGES.fluidity).exactOptional(),
  threshold: integerIn(SETTING_RANGES.threshold).exactOptional(),
  inertia: integerIn(SETTING_RANGES.inertia).exactOptional(),
  roughness: numberIn(SETTING_RANGES.roughness).nullable().exactOptional(),
  slope: z.tuple([slope, slope]).exactOptional(),
  speed: integerIn(SETTING_RANGES.speed).exactOptional(),
  rain: integerIn(SETTING_RANGES.rain).exactOptional(),
  evaporation: integerIn(SETTING_RANGES.evaporation).exactOptional(),
  edges: z.enum(EDGES).exactOptional(),
  seaLevel: integerIn(SETTING_RANGES.seaLevel).exactOptional(),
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
