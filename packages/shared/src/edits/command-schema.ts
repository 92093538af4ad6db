import * as z from 'zod';
import { changesSchema, fixtureSchema, idSchema as id } from '../fixtures/fixture-schema';
import { LIMITS } from '../limits';
import { cellSchema, integerIn, numberIn, parse } from '../parse';
import { EDGES, SETTING_RANGES } from '../water/settings';
import type { Command } from './command';

const radius = numberIn([0, LIMITS.radius]);
const shape = z.union(
  [
    z.strictObject({ box: z.tuple([cellSchema, cellSchema]) }),
    z.strictObject({ sphere: cellSchema, radius }),
  ],
  'expected { box: [[x, y, z], [x, y, z]] } or { sphere: [x, y, z], radius }, with whole coordinates',
);

const color = z.string().regex(/^#([0-9a-f]{3}){1,2}$/i, 'expected a colour such as #c33 or #8a8f98');

const slope = integerIn(SETTING_RANGES.slope);
export const settingsSchema = z.strictObject({
  fluidity: integerIn(SETTING_RANGES.fluidity).exactOptional(),
  threshold: integerIn(SETTING_RANGES.threshold).exactOptional(),
  inertia: integerIn(SETTING_RANGES.inertia).exactOptional(),
  slope: z.tuple([slope, slope]).exactOptional(),
  speed: integerIn(SETTING_RANGES.speed).exactOptional(),
  rain: integerIn(SETTING_RANGES.rain).exactOptional(),
  evaporation: integerIn(SETTING_RANGES.evaporation).exactOptional(),
  edges: z.enum(EDGES).exactOptional(),
  seaLevel: integerIn(SETTING_RANGES.seaLevel).exactOptional(),
});

const command: z.ZodType<Command> = z.discriminatedUnion('tool', [
  z.strictObject({ tool: z.enum(['add', 'paint']), shape, color }),
  // A script that loops over tools may pass its colour to all of them.
  z.strictObject({ tool: z.enum(['remove', 'pour', 'drain', 'flood']), shape, color: color.optional() }),
  z.strictObject({
    tool: z.literal('rain'),
    at: cellSchema,
    radius,
    depth: numberIn([0, LIMITS.showerDepth]),
  }),
  z.strictObject({ tool: z.literal('place'), id, fixture: fixtureSchema }),
  z.strictObject({ tool: z.literal('adjust'), id, changes: changesSchema }),
  z.strictObject({ tool: z.literal('dismantle'), id }),
  z.strictObject({ tool: z.literal('dry') }),
  z.strictObject({
    tool: z.literal('storm'),
    rain: integerIn(SETTING_RANGES.rain),
    ticks: integerIn([0, LIMITS.stormTicks]),
  }),
  z.strictObject({ tool: z.literal('configure'), settings: settingsSchema }),
  z.strictObject({ tool: z.literal('step'), count: integerIn([1, LIMITS.stepsAtOnce]) }),
]);

export function parseCommand(input: unknown): Command {
  return parse(command, input, 'edit');
}
