import * as z from 'zod';
import { changesSchema, fixtureSchema, gateHeightSchema, idSchema as id } from '../fixtures/fixture-schema';
import { LIMITS } from '../limits';
import { cellSchema, integerIn, numberIn, parse } from '../parse';
import { MATERIALS, PALETTE_SIZE } from '../voxels/palette';
import { EDGES, METRICS, SETTING_RANGES } from '../water/settings';
import { type Command, TERRAIN_TOOLS } from './command';
import { PIECE } from './stamps';

const radius = numberIn([0, LIMITS.radius]);
export const shapeSchema = z.union(
  [
    z.strictObject({ box: z.tuple([cellSchema, cellSchema]) }),
    z.strictObject({ sphere: cellSchema, radius }),
    z.strictObject({ cylinder: cellSchema, radius, height: integerIn([1, LIMITS.coordinate]) }),
    z.strictObject({ line: z.tuple([cellSchema, cellSchema]), radius }),
  ],
  'expected { box: [cell, cell] }, { sphere: cell, radius }, { cylinder: cell, radius, height } or ' +
    '{ line: [cell, cell], radius }, where a cell is [x, y, z] with whole coordinates',
);
const shape = shapeSchema;

const color = z.string().regex(/^#([0-9a-f]{3}){1,2}$/i, 'expected a colour such as #c33 or #8a8f98');
const material = z.enum(MATERIALS).optional();

const entry = integerIn([0, (MATERIALS.length << 24) - 1]);

const pieceSide = integerIn([1, PIECE]);
const stamp = z.strictObject({
  tool: z.literal('stamp'),
  at: cellSchema,
  size: z.tuple([pieceSide, pieceSide, pieceSide]),
  palette: z.array(entry).max(PALETTE_SIZE),
  cells: z.instanceof(Uint8Array),
});

const side = integerIn([1, LIMITS.coordinate]);
const signedAxis = integerIn([-3, 3]);
const move = z.strictObject({
  tool: z.literal('move'),
  at: cellSchema,
  size: z.tuple([side, side, side]),
  mask: z.instanceof(Uint8Array),
  under: z.instanceof(Uint8Array).exactOptional(),
  orientation: z
    .tuple([signedAxis, signedAxis, signedAxis])
    .refine((axes) => axes.map(Math.abs).sort().join() === '1,2,3', 'expected each of ±1, ±2 and ±3 once'),
  to: cellSchema,
  checksum: z.uint32(),
});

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

const command: z.ZodType<Command> = z.discriminatedUnion('tool', [
  z.strictObject({ tool: z.enum(['add', 'paint']), shape, color, material }),
  z.strictObject({
    tool: z.enum(TERRAIN_TOOLS),
    at: cellSchema,
    radius: numberIn([0, LIMITS.terrainRadius]),
    amount: integerIn([1, LIMITS.terrainAmount]),
    color: color.optional(),
  }),
  z.strictObject({ tool: z.literal('fill'), at: cellSchema, color, material }),
  stamp,
  move,
  z.strictObject({ tool: z.literal('replaceColor'), from: entry, color, material }),
  z.strictObject({ tool: z.literal('recolor'), voxel: integerIn([1, PALETTE_SIZE]), color, material }),
  z.strictObject({ tool: z.literal('undo') }),
  z.strictObject({ tool: z.literal('redo') }),
  z.strictObject({ tool: z.literal('cancel') }),
  z.strictObject({ tool: z.literal('takeBack'), player: z.string().max(64) }),
  // A script that loops over tools may pass its colour to all of them.
  z.strictObject({
    tool: z.enum(['remove', 'pour', 'drain', 'flood']),
    shape,
    color: color.optional(),
    material,
  }),
  z.strictObject({
    tool: z.literal('rain'),
    at: cellSchema,
    radius,
    depth: numberIn([0, LIMITS.showerDepth]),
  }),
  z.strictObject({ tool: z.literal('place'), id, fixture: fixtureSchema }),
  z.strictObject({ tool: z.literal('adjust'), id, changes: changesSchema }),
  z.strictObject({ tool: z.literal('dismantle'), id }),
  z.strictObject({ tool: z.literal('addFixture'), fixture: fixtureSchema }),
  z.strictObject({ tool: z.literal('removeFixture'), id }),
  z.strictObject({ tool: z.literal('setGate'), id, height: gateHeightSchema }),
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
