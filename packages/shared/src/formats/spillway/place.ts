/** The schema of a `Place`. It admits only what can be written into a GeoTIFF. */
import * as z from 'zod';
import { LIMITS } from '../../limits';
import { integerIn, numberIn } from '../../parse';
import type { Place } from '../../world/place';

const MAX_SHORT = 0xffff;
/** The longest list in a coordinate system is a datum shift, which has seven numbers. */
const MAX_LIST = 16;

const real = numberIn([-1e12, 1e12]);

const system = z
  .record(
    z
      .string()
      .refine((key) => /^[1-9]\d{3,4}$/.test(key) && Number(key) <= MAX_SHORT, 'there is no such key'),
    z.union([
      integerIn([0, MAX_SHORT]),
      z.string().refine((text) => !text.includes('\0'), 'a text has a null character'),
      z.array(real).min(1).max(MAX_LIST),
    ]),
  )
  .refine(
    (keys) => JSON.stringify(keys).length <= LIMITS.coordinateSystemLength,
    `a coordinate system has at most ${LIMITS.coordinateSystemLength} characters`,
  );

export const placeSchema: z.ZodType<Place> = z.strictObject({
  system: system.nullable(),
  transform: z
    .tuple([real, real, real, real, real, real])
    .refine(([, a, b, , c, d]) => Math.abs(a * d - b * c) > 1e-30, 'its cells have no area'),
});
