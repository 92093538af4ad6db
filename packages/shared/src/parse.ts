import * as z from 'zod';
import { LIMITS } from './limits';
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

/** A short line of text, such as a name. */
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
