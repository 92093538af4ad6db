/**
 * The building blocks of the schemas of commands and fixtures. Those receive this object as an argument and import only
 * its type, which keeps the schema library out of the page.
 */
import * as z from 'zod';
import { enclose } from './edits/shapes/shapes';
import { LIMITS } from './limits';
import { cellSchema, integerIn, lineSchema, numberIn } from './parse';
import { GROUND_KINDS } from './voxels/ground-kinds';
import { MATERIALS, MAX_ENTRY } from './voxels/palette';
import { SETTING_RANGES } from './water/settings';
import { MAX_STORM_TICKS } from './water/storm';
import { LEDGER_TURN } from './world/ledger';

const radius = numberIn([0, LIMITS.radius]);
const hollow = z.boolean().optional();
const axis = z.enum(['x', 'y', 'z']).optional();
const rain = numberIn(SETTING_RANGES.rain);

/** The length is checked first, as a schema would otherwise report on each of a million wrong items. */
function listOf<Item>(item: z.ZodType<Item>, max: number): z.ZodType<Item[]> {
  return z.array(z.unknown()).max(max).pipe(z.array(item));
}

export const FIELD_SCHEMAS = {
  object: z.strictObject,
  tuple: z.tuple,
  oneOf: z.enum,
  taggedUnion: z.discriminatedUnion,
  integerIn,
  numberIn,
  listOf,
  boolean: z.boolean(),
  number: z.number(),
  uint32: z.uint32(),
  string: z.string(),
  id: lineSchema('an id'),
  bytes: z.instanceof(Uint8Array),
  cell: cellSchema,
  /** Two opposite corners, which come out as the lowest and the highest. */
  box: z.tuple([cellSchema, cellSchema]).transform((corners) => enclose(corners)),
  label: lineSchema('a name'),
  radius,
  rain,
  stormTable: listOf(z.tuple([integerIn([1, MAX_STORM_TICKS]), rain]), LIMITS.stormRows),
  shape: z.union(
    [
      z.strictObject({ box: z.tuple([cellSchema, cellSchema]), hollow, axis }),
      z.strictObject({ sphere: cellSchema, radius, hollow }),
      z.strictObject({
        cylinder: cellSchema,
        radius,
        height: integerIn([1, LIMITS.coordinate]),
        hollow,
        axis,
      }),
      z.strictObject({ line: z.tuple([cellSchema, cellSchema]), radius }),
    ],
    'expected { box: [cell, cell] }, { sphere: cell, radius }, { cylinder: cell, radius, height } or ' +
      '{ line: [cell, cell], radius }, where a cell is [x, y, z] with whole coordinates',
  ),
  color: z.string().regex(/^#([0-9a-f]{3}){1,2}$/i, 'expected a colour such as #c33 or #8a8f98'),
  material: z.enum([...MATERIALS, 'wood', 'leaves']).optional(),
  groundKind: z.enum(GROUND_KINDS).optional(),
  paletteEntry: integerIn([0, MAX_ENTRY]),
  /** The largest tick is a thousand years of play, and a double can still count far past it. */
  tick: integerIn([0, 0x100_0000_0000]),
  /** The largest volume is still exact in a double, even after `rebaseLedger` has set the ledger back. */
  volume: integerIn([0, 1.5 * LEDGER_TURN]),
};

export type FieldSchemas = typeof FIELD_SCHEMAS;

/** A schema for each field of a type. */
export type SchemasFor<Fields> = { [Name in keyof Required<Fields>]: z.ZodType<Fields[Name]> };
