import type * as z from 'zod';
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
