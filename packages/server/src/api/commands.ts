/** Turns a script's arguments into commands, and converts its units into those of the rules. */
import type { Command } from '@spillway/shared/edits/command';
import { parseCommand } from '@spillway/shared/edits/command-schema';
import { isTerrainEdit } from '@spillway/shared/edits/commands/ground';
import { groundAt } from '@spillway/shared/edits/commands/sand';
import { FIELD_SCHEMAS } from '@spillway/shared/field-schemas';
import { changesSchema, fixtureSchema, idSchema } from '@spillway/shared/fixtures/fixture-schema';
import { LIMITS } from '@spillway/shared/limits';
import { numberIn, parse } from '@spillway/shared/parse';
import { SandPrediction } from '@spillway/shared/sync/replica/sand-prediction';
import { clamp } from '@spillway/shared/vector';
import { tidyRate } from '@spillway/shared/water/rates';
import { MAX_TILT, SETTING_RANGES } from '@spillway/shared/water/settings';
import { settingsSchema } from '@spillway/shared/water/settings-schema';
import { longestStorm, stormOfSpells } from '@spillway/shared/water/storm';
import { ONE, RAIN_UNIT, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { isRealPlace, trueScaleOf } from '@spillway/shared/world/scale';
import { hourAt } from '@spillway/shared/world/time-of-day';
import type { World } from '@spillway/shared/world/world';
import * as z from 'zod';
import type { Edit, FixtureChanges, NewFixture, RealStorm, Settings, SettingsChanges, Storm } from './types';

/** A schema that takes a quantity in a script's units, and rounds it to a whole number of the rules' units. */
function inUnits(unit: number, [min, max]: readonly [number, number]): z.ZodType<number> {
  return numberIn([min * unit, max * unit]).transform((value) => Math.round(value / unit));
}

/** `Math.tan` differs between JavaScript engines in its last digit, so it is taken once, here, and sent as an integer. */
const slope = numberIn([-MAX_TILT, MAX_TILT]).transform((radians) => Math.round(Math.tan(radians) * ONE) + 0);
const rain = numberIn([0, SETTING_RANGES.rain[1] * RAIN_UNIT]).transform((value) => value / RAIN_UNIT);

const convertedSchema = z.looseObject({
  tilt: z.tuple([slope, slope]).optional(),
  rain: rain.exactOptional(),
  evaporation: rain.exactOptional(),
  seaLevel: inUnits(1 / ONE, SETTING_RANGES.seaLevel).exactOptional(),
  tide: z
    .strictObject({
      range: inUnits(1 / ONE, SETTING_RANGES.tideRange).exactOptional(),
      period: inUnits(1 / TICKS_PER_SECOND, SETTING_RANGES.tidePeriod).exactOptional(),
    })
    .exactOptional(),
  swell: z
    .strictObject({
      height: inUnits(1 / ONE, SETTING_RANGES.swellHeight).exactOptional(),
      period: inUnits(1 / TICKS_PER_SECOND, SETTING_RANGES.swellPeriod).exactOptional(),
    })
    .exactOptional(),
});

const spellSchema = z.strictObject({
  mmPerHour: z.number().min(0),
  hours: numberIn([0, LIMITS.realStormHours]),
});
const tableSchema = z.strictObject({ table: FIELD_SCHEMAS.listOf(spellSchema, LIMITS.stormRows) });

function rateIn({ spec }: World, unitsPerTick: number): number {
  return isRealPlace(spec) ? unitsPerTick : tidyRate(unitsPerTick);
}

/** A terrain tool shapes sand if its middle is on sand, once the caller's `waiting` commands are done. */
export function editCommand(edit: Edit, world: World, waiting: Command[] = []): Command {
  const command = parseCommand(edit);
  if (
    !isTerrainEdit(command) ||
    !groundAt(new SandPrediction(world, { commands: waiting }).draft, command.at).isSand
  )
    return command;
  const { tool: how, at, radius, amount } = command;
  return { tool: 'shapeSand', how, at, radius, amount, level: clamp(at[1], 0, world.grid.size[1]) };
}

export function configureCommand(changes: SettingsChanges, world: World): Command {
  const { tilt, ...settings } = parse(convertedSchema, changes, 'settings');
  const converted = { ...settings, ...(tilt && { slope: tilt }) };
  for (const name of ['rain', 'evaporation'] as const)
    if (converted[name]) converted[name] = rateIn(world, converted[name]);
  return { tool: 'configure', settings: parse(settingsSchema, converted, 'settings') };
}

export function publicSettings({ settings, tick }: Pick<World, 'settings' | 'tick'>): Settings {
  const { slope, rain, evaporation, sides, seaLevel, tide, swell, ...same } = settings;
  return {
    ...same,
    hour: hourAt(settings, tick),
    tilt: [Math.atan(slope[0] / ONE), Math.atan(slope[1] / ONE)],
    rain: rain * RAIN_UNIT,
    evaporation: evaporation * RAIN_UNIT,
    sides: { ...sides },
    seaLevel: seaLevel / ONE,
    tide: { range: tide.range / ONE, period: tide.period / TICKS_PER_SECOND },
    swell: { height: swell.height / ONE, period: swell.period / TICKS_PER_SECOND },
  };
}

export function stormCommand(storm: Storm | RealStorm, world: World): Command {
  const given = parse(z.looseObject({}), storm, 'storm');
  if ('table' in given || 'mmPerHour' in given || 'hours' in given) {
    const { table } =
      'table' in given ? parse(tableSchema, given, 'storm') : { table: [parse(spellSchema, given, 'storm')] };
    return { tool: 'storm', ...stormOfSpells(trueScaleOf(world.spec), table) };
  }
  const stormSchema = z.strictObject({
    rain,
    seconds: numberIn([0, longestStorm(world.spec) / TICKS_PER_SECOND]),
  });
  const { rain: rate, seconds } = parse(stormSchema, given, 'storm');
  const ticks = Math.max(Math.sign(seconds), Math.round(seconds * TICKS_PER_SECOND));
  return { tool: 'storm', rain: rateIn(world, rate), ticks };
}

/** `fallbackId` is used if the fixture has no id of its own. */
export function placeCommand(placed: NewFixture, fallbackId: string): Command & { id: string } {
  const { id = fallbackId, ...fixture } = parse(z.looseObject({}), placed, 'fixture');
  return { tool: 'place', id: parse(idSchema, id, 'id'), fixture: parse(fixtureSchema, fixture, 'fixture') };
}

export function adjustCommand(id: string, changes: FixtureChanges): Command {
  return { tool: 'adjust', id: parse(idSchema, id, 'id'), changes: parse(changesSchema, changes, 'change') };
}

export function dismantleCommand(id: string): Command {
  return { tool: 'dismantle', id: parse(idSchema, id, 'id') };
}

export function stepCount(count: number): number {
  return parse(z.int().min(0), count, 'number of steps');
}
