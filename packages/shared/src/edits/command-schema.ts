import * as z from 'zod';
import { LIMITS } from '../limits';
import { parse } from '../parse';
import { SETTING_RANGES } from '../water/settings';
import type { Command } from './command';

export function integerIn([low, high]: readonly [number, number]): z.ZodInt {
  return z.int().min(low).max(high);
}

const coordinate = integerIn([-LIMITS.coordinate, LIMITS.coordinate]);
export const cellSchema = z.tuple([coordinate, coordinate, coordinate]);

const shape = z.union(
  [
    z.strictObject({ box: z.tuple([cellSchema, cellSchema]) }),
    z.strictObject({ sphere: cellSchema, radius: z.number().min(0).max(LIMITS.radius) }),
  ],
  'expected { box: [[x, y, z], [x, y, z]] } or { sphere: [x, y, z], radius }, with whole coordinates',
);

const color = z.string().regex(/^#([0-9a-f]{3}){1,2}$/i, 'expected a colour such as #c33 or #8a8f98');

const slope = integerIn(SETTING_RANGES.slope);
const settings = z.strictObject({
  fluidity: integerIn(SETTING_RANGES.fluidity).exactOptional(),
  threshold: integerIn(SETTING_RANGES.threshold).exactOptional(),
  inertia: integerIn(SETTING_RANGES.inertia).exactOptional(),
  slope: z.tuple([slope, slope]).exactOptional(),
  speed: integerIn(SETTING_RANGES.speed).exactOptional(),
});

const command: z.ZodType<Command> = z.discriminatedUnion('tool', [
  z.strictObject({ tool: z.enum(['add', 'paint']), shape, color }),
  // A script that loops over tools may pass its colour to all of them.
  z.strictObject({ tool: z.enum(['remove', 'pour', 'drain', 'flood']), shape, color: color.optional() }),
  z.strictObject({ tool: z.literal('configure'), settings }),
  z.strictObject({ tool: z.literal('step'), count: integerIn([1, LIMITS.stepsAtOnce]) }),
]);

export function parseCommand(input: unknown): Command {
  return parse(command, input, 'edit');
}
