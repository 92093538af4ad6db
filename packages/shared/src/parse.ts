import * as z from 'zod';
import { LIMITS } from './limits';
import { CONTROL_CHARACTERS, problemWithName } from './names';
import { Refusal } from './refusal';

/** Checks outside input against a schema, or refuses it by naming the first field that is wrong. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  what: string,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0];
  const field = path.length > 0 ? `${path.join('.')}: ` : '';
  throw new Refusal(`Bad ${what}. ${field}${message}`.slice(0, 300));
}

type Range = readonly [low: number, high: number];

export function integerIn([low, high]: Range): z.ZodInt {
  return z.int().min(low).max(high);
}

export function numberIn([low, high]: Range): z.ZodNumber {
  return z.number().min(low).max(high);
}

/** The name of a world, a player or a checkpoint. */
export const nameSchema = z
  .string()
  .trim()
  .superRefine((name, context) => {
    const problem = problemWithName(name);
    if (problem) context.addIssue(problem);
  });

/** The line that says whose data a world's heights are. */
export const creditSchema = z
  .string('must be text')
  .trim()
  .min(1, 'must not be empty')
  .max(LIMITS.creditLength, `must be at most ${LIMITS.creditLength} characters`)
  .refine((text) => text.search(CONTROL_CHARACTERS) < 0, 'must be one line of text');

/** A short line of text, such as an id. Stored logs and files hold these, so this rule cannot get stricter. */
export function lineSchema(what: string): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, `${what} cannot be empty`)
    .max(LIMITS.nameLength, `${what} has at most ${LIMITS.nameLength} characters`)
    .regex(/^\P{Cc}*$/u, `${what} has no control characters`);
}

const coordinate = integerIn([-LIMITS.coordinate, LIMITS.coordinate]);
export const cellSchema = z.tuple([coordinate, coordinate, coordinate]);
