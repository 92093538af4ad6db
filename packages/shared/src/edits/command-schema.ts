/** Checks commands that come from outside, with the schemas that their entries in the table give. */
import * as z from 'zod';
import { rulesSchema } from '../challenges/schema';
import { FIELD_SCHEMAS } from '../field-schemas';
import { changesSchema, fixtureSchema, idSchema } from '../fixtures/fixture-schema';
import { parse } from '../parse';
import { settingsSchema } from '../water/settings-schema';
import { type Command, COMMAND_SPECS } from './command';
import type { CommandSchemas } from './command-spec';

const SCHEMAS: CommandSchemas = {
  ...FIELD_SCHEMAS,
  id: idSchema,
  fixture: fixtureSchema,
  fixtureChanges: changesSchema,
  settings: settingsSchema,
  challengeRules: rulesSchema,
};

const [first, ...others] = COMMAND_SPECS.flatMap(([tool, { schema }]) =>
  schema ? [z.strictObject({ tool: z.literal(tool), ...schema(SCHEMAS) })] : [],
);
const commandSchema = z.discriminatedUnion('tool', [first, ...others]);

export function parseCommand(input: unknown): Command {
  return parse(commandSchema, input, 'edit') as Command;
}
