/** Checks a challenge that comes from outside: from an owner's page, or from a file. */
import * as z from 'zod';
import { FIELD_SCHEMAS } from '../field-schemas';
import { KIND_NAMES } from '../fixtures/fixture';
import { changesSchema, idSchema } from '../fixtures/fixture-schema';
import { LIMITS } from '../limits';
import { CONTROL_CHARACTERS } from '../names';
import { settingsSchema } from '../water/settings-schema';
import { MAX_STORM_TICKS } from '../water/storm';
import { type Challenge, type ChallengeRules, PHASES, WORKS } from './challenge';
import { type Goal, GOAL_KINDS, type GoalKind, specOfGoal } from './goals/goals';

const { box, cell, integerIn, label, listOf, numberIn, rain, stormTable, tick } = FIELD_SCHEMAS;
const limits = LIMITS.challenge;

const cost = integerIn([0, limits.budget]);

function pricesOf(names: readonly string[]): Record<string, z.ZodExactOptional<z.ZodNumber>> {
  return Object.fromEntries(names.map((name) => [name, numberIn([0, limits.budget]).exactOptional()]));
}

const [first, ...others] = (Object.keys(GOAL_KINDS) as GoalKind[]).map((kind) =>
  z.strictObject({ kind: z.literal(kind), ...specOfGoal({ kind }).schema(FIELD_SCHEMAS) }),
);
const goal = z.discriminatedUnion('kind', [first, ...others]) as unknown as z.ZodType<Goal>;

const scoop = z.strictObject({
  at: cell,
  radius: numberIn([0, LIMITS.terrainRadius]),
  depth: numberIn([0, LIMITS.terrainAmount]),
});

export const rulesSchema: z.ZodType<ChallengeRules> = z.strictObject({
  title: label,
  brief: z
    .string()
    .trim()
    .max(limits.briefLength)
    .refine((text) => text.replaceAll('\n', '').search(CONTROL_CHARACTERS) < 0, 'must be plain text'),
  budget: cost,
  stars: z
    .tuple([cost, cost])
    .refine(([two, three]) => three <= two, 'three stars cannot allow a higher cost than two'),
  prices: z.strictObject({
    ...pricesOf(WORKS),
    fixtures: z.strictObject(pricesOf(KIND_NAMES)).exactOptional(),
  }),
  protect: listOf(box, limits.regions),
  adjustable: listOf(idSchema, limits.actions).exactOptional(),
  release: z.strictObject({
    settings: settingsSchema.exactOptional(),
    adjust: listOf(z.tuple([idSchema, changesSchema]), limits.actions).exactOptional(),
    scoops: listOf(scoop, limits.actions).exactOptional(),
    storm: z
      .strictObject({ rain, ticks: integerIn([1, MAX_STORM_TICKS]), table: stormTable.exactOptional() })
      .exactOptional(),
  }),
  seconds: integerIn([1, limits.seconds]),
  goals: listOf(goal, limits.goals).refine((goals) => goals.length > 0, 'a challenge needs a goal'),
});

export const challengeSchema: z.ZodType<Challenge> = z.strictObject({
  rules: rulesSchema,
  startTick: tick,
  phase: z.enum(PHASES),
  spent: z.int().min(0),
  scores: listOf(listOf(z.number(), 2 * limits.places), limits.goals),
  tries: z.int().min(0),
  best: cost.nullable(),
});
