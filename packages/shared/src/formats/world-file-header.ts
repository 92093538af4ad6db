/** The header of a .spillway file: all of a world that is not in its tiles. */
import * as z from 'zod';
import { settingsSchema } from '../edits/command-schema';
import { fixturesOf, type FixtureKind } from '../fixtures/fixture';
import { fixtureSchema, idSchema } from '../fixtures/fixture-schema';
import { isFittedGate } from '../fixtures/gates';
import { KEPT_SAMPLES } from '../fixtures/gauges';
import { checkFixtureCommand } from '../fixtures/placing';
import { LIMITS } from '../limits';
import { integerIn, numberIn, parse } from '../parse';
import { Refusal } from '../refusal';
import { MATERIALS, PALETTE_SIZE, SPARE } from '../voxels/palette';
import { bodyOf } from '../water/gravity';
import { overflowUnder } from '../water/planet-gravity';
import { DEFAULT_SETTINGS, SETTING_RANGES, type Settings } from '../water/settings';
import { LEDGER_TURN } from '../world/ledger';
import type { World, WorldHeader } from '../world/world';
import { charterSchema } from './world-file-charter';

const WHAT = '.spillway file';

/** The length is checked first, as a schema would otherwise report on each of a million wrong items. */
function listOf<Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> {
  return z.array(z.unknown()).max(most).pipe(z.array(item));
}

const MOST_FIXTURES = Object.values<number>(LIMITS.fixtures).reduce((sum, most) => sum + most);

/** A thousand years, which leaves a double room to count on. */
const tick = integerIn([0, 0x100_0000_0000]);
/** Short of where a double rounds, even once `keepExact` has set it back. */
const volume = integerIn([0, 1.5 * LEDGER_TURN]);

type FileHeader = WorldHeader & Required<Pick<WorldHeader, 'logbooks'>>;

/** A world's hash depends on the order of a fixture's fields, so that of the file is kept. */
const fixture = z
  .looseObject({ voxel: integerIn([1, PALETTE_SIZE]).exactOptional() })
  .transform(({ voxel, ...given }) => {
    const parsed = parse(fixtureSchema, given, `fixture in this ${WHAT}`);
    return { ...given, ...parsed, ...(parsed.kind === 'gate' && voxel && { voxel }) };
  });

/** Under a boat's beam in a tick, or it could leave the world. */
const headway = numberIn([-0.6, 0.6]);
const hull = z.strictObject({
  position: z.tuple([z.number(), numberIn([0, LIMITS.waterHead]), z.number()]),
  velocity: z.tuple([headway, numberIn([-16, 0]), headway]),
  bow: z
    .tuple([z.number(), z.number()])
    .refine(([x, y]) => Math.abs(x * x + y * y - 1) < 0.01, 'expected a unit vector'),
});

const samples = listOf(z.tuple([tick, z.int32().min(0), volume]), KEPT_SAMPLES);
const run = z.strictObject({ start: tick, samples }).nullable();
const passed = integerIn([-LEDGER_TURN / 64, LEDGER_TURN / 64]);
const logbook = z.strictObject({
  tally: z.tuple([passed, passed, tick]),
  recent: samples,
  storm: run,
  lastStorm: run,
});

const headerSchema: z.ZodType<FileHeader> = z.strictObject({
  charter: charterSchema,
  palette: listOf(
    z
      .int32()
      .min(0)
      .refine((entry) => (entry & ~SPARE) < MATERIALS.length << 24, 'there is no such material'),
    PALETTE_SIZE,
  ),
  sealed: listOf(integerIn([1, PALETTE_SIZE]), PALETTE_SIZE).exactOptional(),
  settings: settingsSchema.transform((settings) => ({ ...DEFAULT_SETTINGS, ...settings })),
  ledger: z.strictObject({ start: integerIn([0, LEDGER_TURN / 8]), added: volume, taken: volume }),
  tick,
  storm: z.strictObject({ start: tick, end: tick, rain: integerIn(SETTING_RANGES.rain) }).nullable(),
  fixtures: listOf(z.tuple([idSchema, fixture]), MOST_FIXTURES),
  fleet: listOf(z.tuple([idSchema, hull]), LIMITS.fixtures.boat),
  logbooks: listOf(z.tuple([idSchema, logbook]), LIMITS.fixtures.gauge),
});

export function damagedWorld(cause: string): Refusal {
  return new Refusal(`This ${WHAT} is damaged: ${cause}.`);
}

/** Field by field, so that nothing which a header gains later leaves the server unnoticed. */
export function headerText({ header }: World): string {
  const { charter, palette, sealed, settings, ledger, tick, storm, fixtures, fleet, logbooks } = header;
  return JSON.stringify({
    charter,
    palette,
    sealed,
    settings,
    ledger,
    tick,
    storm,
    fixtures,
    fleet,
    logbooks,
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

/** Gives a new world its header, if that holds only what players could have brought about. */
export function admitHeader(world: World, header: FileHeader): void {
  const { storm, tick, fixtures, fleet, logbooks } = header;
  if (storm && (storm.start > Math.min(tick, storm.end) || storm.end - storm.start > LIMITS.stormTicks)) {
    throw damagedWorld('its storm has not begun, or lasts too long');
  }
  checkGravity(world, header.settings);
  for (const [id, fixture] of fixtures) {
    if (isFittedGate(fixture) && (header.palette[fixture.voxel - 1] ?? SPARE) & SPARE)
      throw damagedWorld(`gate "${id}" has a colour that is not in its palette`);
    try {
      checkFixtureCommand(world, { tool: 'place', id, fixture });
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`Bad fixture in this ${WHAT}. ${error.message}`) : error;
    }
    world.changeFixture([id, { fixture }]);
  }
  checkOneEach(world, 'boat', fleet);
  checkOneEach(world, 'gauge', logbooks);
  for (const [id, { position }] of fleet) {
    if (!world.grid.contains(position[0], 0, position[2]))
      throw damagedWorld(`boat "${id}" is outside the world`);
  }
  world.restore(header);
}

function checkGravity({ charter, gravity }: World, settings: Settings): void {
  try {
    gravity.amend(DEFAULT_SETTINGS, settings, 0);
    // The spin that a planet started under counts too, even where no setting has changed.
    const body = bodyOf(charter);
    const overflow = body && overflowUnder(body, settings);
    if (overflow) throw new Refusal(overflow);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`Bad settings in this ${WHAT}. ${error.message}`) : error;
  }
}

function checkOneEach({ fixtures }: World, kind: FixtureKind, states: [id: string, unknown][]): void {
  const ids = new Set(states.map(([id]) => id));
  const placed = fixturesOf(fixtures, kind);
  if (placed.length !== states.length || !placed.every(([id]) => ids.has(id))) {
    throw damagedWorld(`it does not hold one state for each ${kind}`);
  }
}
