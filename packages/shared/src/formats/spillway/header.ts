/** The header of a .spillway file: all of a world that is not in its tiles. */
import * as z from 'zod';
import { challengeSchema } from '../../challenges/schema';
import { checkPlacing } from '../../edits/commands/fixture-commands';
import { FIELD_SCHEMAS } from '../../field-schemas';
import { isFittedGate } from '../../fixtures/fitted-gates';
import { FIXTURE_KINDS, fixturesOf, KIND_NAMES } from '../../fixtures/fixture';
import { fixtureSchema, idSchema } from '../../fixtures/fixture-schema';
import { STATEFUL_KINDS, type StoredStates } from '../../fixtures/states';
import { integerIn, parse } from '../../parse';
import { Refusal } from '../../refusal';
import { MAX_ENTRY, PALETTE_SIZE, SPARE } from '../../voxels/palette';
import { bodyOf } from '../../water/gravity/gravity';
import { overflowUnder } from '../../water/gravity/planet-gravity';
import { DEFAULT_SETTINGS, type Settings } from '../../water/settings';
import { storedSettingsSchema } from '../../water/settings-schema';
import { whyNoStorm } from '../../water/storm';
import { LEDGER_TURN } from '../../world/ledger';
import type { World, WorldHeader } from '../../world/world';
import { worldSpecSchema } from './spec';

const WHAT = '.spillway file';

const { listOf, rain, stormTable, tick, volume } = FIELD_SCHEMAS;

const MAX_FIXTURES = KIND_NAMES.reduce((sum, kind) => sum + FIXTURE_KINDS[kind].limit, 0);

/** A world's hash depends on the order of a fixture's fields, so the file's order is kept. */
const fixture = z
  .looseObject({ voxel: integerIn([1, PALETTE_SIZE]).exactOptional() })
  .transform(({ voxel, ...given }) => {
    const parsed = parse(fixtureSchema, given, `fixture in this ${WHAT}`);
    return { ...given, ...parsed, ...(parsed.kind === 'gate' && voxel && { voxel }) };
  });

const states = STATEFUL_KINDS.map(({ kind, spec }) => {
  const list = listOf(z.tuple([idSchema, spec.schema(FIELD_SCHEMAS)]), FIXTURE_KINDS[kind].limit);
  // A file from before a kind was added lacks its list.
  return [spec.storedAs, list.optional()] as const;
});

export interface FileHeader extends WorldHeader {
  /** Whether the file has a part for each tile's fine bed. With a `sandLedger`, it has one for each tile's sand. */
  fineBed?: true;
  /** Whether it has a part for each tile's start bed. */
  startBed?: true;
}

const ledger = z.strictObject({ start: integerIn([0, LEDGER_TURN / 8]), added: volume, taken: volume });

const headerSchema: z.ZodType<FileHeader> = z.strictObject({
  charter: worldSpecSchema,
  palette: listOf(
    z
      .int32()
      .min(0)
      .refine((entry) => (entry & ~SPARE) <= MAX_ENTRY, 'there is no such material or kind of ground'),
    PALETTE_SIZE,
  ),
  sealed: listOf(integerIn([1, PALETTE_SIZE]), PALETTE_SIZE).exactOptional(),
  settings: storedSettingsSchema,
  ledger: ledger.extend({
    soaked: volume.exactOptional(),
    beforeStorm: z.strictObject({ added: volume, taken: volume, soaked: volume }).exactOptional(),
  }),
  sandLedger: ledger.exactOptional(),
  tick,
  storm: z.strictObject({ start: tick, end: tick, rain, table: stormTable.exactOptional() }).nullable(),
  fixtures: listOf(z.tuple([idSchema, fixture]), MAX_FIXTURES),
  challenge: challengeSchema.exactOptional(),
  fineBed: z.literal(true).exactOptional(),
  startBed: z.literal(true).exactOptional(),
  ...Object.fromEntries(states),
});

export function damagedWorld(cause: string): Refusal {
  return new Refusal(`This ${WHAT} is damaged: ${cause}.`);
}

/** Serializes the header field by field, so that a field which is added later cannot leave the server unnoticed. */
export function headerText({ header, states, voxels }: World, hasStartBed: boolean): string {
  const { charter, palette, sealed, settings, ledger, sandLedger, tick, storm, fixtures, challenge } = header;
  return JSON.stringify({
    charter,
    palette,
    sealed,
    settings,
    ledger,
    sandLedger,
    tick,
    storm,
    fixtures,
    challenge,
    ...(voxels.hasFineBed && { fineBed: true }),
    ...(hasStartBed && { startBed: true }),
    ...states.storedForFile(),
  });
}

export function parseHeader(text: string): FileHeader {
  let input: unknown;
  try {
    input = JSON.parse(text);
  } catch {
    throw damagedWorld('its header is not JSON');
  }
  return parse(headerSchema, input, WHAT);
}

/** Applies a header to a new world, after checking that it holds only what players could have brought about. */
export function applyHeader(world: World, header: WorldHeader): void {
  const { storm, tick, fixtures } = header;
  if (
    storm &&
    (storm.start > Math.min(tick, storm.end) ||
      whyNoStorm(world.spec, { ...storm, ticks: storm.end - storm.start }))
  ) {
    throw damagedWorld('its storm has not begun, or lasts too long');
  }
  checkGravity(world, header.settings);
  for (const [id, fixture] of fixtures) {
    if (isFittedGate(fixture) && (header.palette[fixture.voxel - 1] ?? SPARE) & SPARE)
      throw damagedWorld(`gate "${id}" has a colour that is not in its palette`);
    try {
      checkPlacing(world, id, fixture);
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`Bad fixture in this ${WHAT}. ${error.message}`) : error;
    }
    world.changeFixture([id, { fixture }]);
  }
  checkStates(world, header);
  world.restore(header);
}

function checkGravity({ spec, gravity }: World, settings: Settings): void {
  try {
    gravity.amend(DEFAULT_SETTINGS, settings, 0);
    // The spin that a planet started under counts too, even where no setting has changed.
    const body = bodyOf(spec);
    const overflow = body && overflowUnder(body, settings);
    if (overflow) throw new Refusal(overflow);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`Bad settings in this ${WHAT}. ${error.message}`) : error;
  }
}

function checkStates({ fixtures, grid }: World, stored: StoredStates): void {
  for (const { kind, spec } of STATEFUL_KINDS) {
    const states: [id: string, unknown][] = stored[spec.storedAs] ?? [];
    const [ids, placed] = [new Set(states.map(([id]) => id)), fixturesOf(fixtures, kind)];
    if (placed.length !== states.length || !placed.every(([id]) => ids.has(id)))
      throw damagedWorld(`it does not hold one state for each ${kind}`);
    for (const [id, state] of states)
      if (spec.isInside?.(grid, state) === false) throw damagedWorld(`${kind} "${id}" is outside the world`);
  }
}
