/** What scripts and generators do with fixtures. Nobody can undo these. */
import {
  adjusted,
  checkFixture,
  checkFixtureCounts,
  type Fixture,
  type FixtureChanges,
  specOf,
} from '../../fixtures/fixture';
import { Refusal } from '../../refusal';
import type { World } from '../../world/world';
import { COLUMN_COST, type CommandSpec, type Staged, unbounded } from '../command-spec';
import { deltasOf } from '../history/targets';
import { extentOf } from '../shapes/footprint';
import { enclose } from '../shapes/shapes';

export interface PlaceCommand {
  tool: 'place';
  id: string;
  fixture: Fixture;
}

export interface AdjustCommand {
  tool: 'adjust';
  id: string;
  changes: FixtureChanges;
}

export interface DismantleCommand {
  tool: 'dismantle';
  id: string;
}

export type FixtureCommand = PlaceCommand | AdjustCommand | DismantleCommand;

/** The fields that the table entries of all commands on fixtures share. */
export const ON_FIXTURE = { right: 'edit', bounds: unbounded, wire: 'map' } as const;

export const place: CommandSpec<PlaceCommand> = {
  ...ON_FIXTURE,
  schema: ({ id, fixture }) => ({ id, fixture }),
  cost: (world, { fixture }) => costOfFixture(world, fixture),
  apply: {
    check: (world, { id, fixture }) => checkPlacing(world, id, fixture),
    stage: (staged, _, { id, fixture }) => stageFixture(staged, id, fixture),
    record(world, staged, { id }, { player }) {
      recordWithoutAuthor(world, staged);
      world.history.placers.set(id, player);
    },
  },
};

export const adjust: CommandSpec<AdjustCommand> = {
  ...ON_FIXTURE,
  schema: ({ id, fixtureChanges }) => ({ id, changes: fixtureChanges }),
  cost: (world, { id }) => costOfFixture(world, world.fixtures.get(id)),
  apply: {
    check: (world, { id, changes }) => checkAdjusting(world, id, changes),
    stage: (staged, world, { id, changes }) =>
      stageFixture(staged, id, adjusted(findFixture(world, id), changes)),
    record: (world, staged) => recordWithoutAuthor(world, { ...staged, fixtures: [] }),
  },
};

export const dismantle: CommandSpec<DismantleCommand> = {
  ...ON_FIXTURE,
  schema: ({ id }) => ({ id }),
  cost: (world, { id }) => costOfFixture(world, world.fixtures.get(id)),
  apply: {
    stage: (staged, world, { id }) => stageFixture(staged, id, findFixture(world, id), true),
    record(world, staged, { id }) {
      recordWithoutAuthor(world, staged);
      world.history.placers.delete(id);
    },
  },
};

/** The fixture with an id. Throws a Refusal if there is none. */
export function findFixture({ fixtures }: World, id: string): Fixture {
  const fixture = fixtures.get(id);
  if (!fixture) throw new Refusal(`There is nothing called "${id}" in this world. It may have been removed.`);
  return fixture;
}

/** Throws a Refusal unless a world can take a new fixture. */
export function checkPlacing({ fixtures, grid }: World, id: string, fixture: Fixture): void {
  const taken = fixtures.get(id);
  if (taken) throw new Refusal(`There is already a ${taken.kind} called "${id}".`);
  checkFixtureCounts(new Map(fixtures).set(id, fixture));
  checkFixture(grid, fixture);
  checkWheel(fixtures, fixture);
}

/** Throws a Refusal unless a fixture can take some changes. */
export function checkAdjusting(world: World, id: string, changes: FixtureChanges): void {
  const before = findFixture(world, id);
  const optional: readonly string[] = specOf(before).optional ?? [];
  const stray = Object.keys(changes).find((field) => !(field in before) && !optional.includes(field));
  if (stray) throw new Refusal(`A ${before.kind} has no ${stray}.`);
  checkFixture(world.grid, adjusted(before, changes));
  checkWheel(world.fixtures, changes);
}

/** Throws a Refusal if some fields name a wheel that is not there. */
function checkWheel(fixtures: World['fixtures'], fields: Fixture | FixtureChanges): void {
  const id = 'wheel' in fields ? fields.wheel : null;
  if (id && fixtures.get(id)?.kind !== 'wheel')
    throw new Refusal(`There is no wheel called "${id}" in this world.`);
}

/** A fixture that has voxels may reshape every column that it stands on. */
export function costOfFixture({ grid }: World, fixture?: Fixture): number {
  const columns =
    fixture && specOf(fixture).sculpt
      ? extentOf(grid, { box: enclose(specOf(fixture).cells(fixture)) }).columns
      : 1;
  return columns * COLUMN_COST;
}

/** Records what was staged with no author, so that no undo can change it. */
export function recordWithoutAuthor({ history }: World, { writer, fixtures, before }: Staged): void {
  history.record(null, { deltas: deltasOf(writer), fixtures }, before);
}

function stageFixture(
  { writer, palette, fixtures }: Staged,
  id: string,
  fixture: Fixture,
  isLeaving = false,
): void {
  specOf(fixture).sculpt?.(writer, palette, fixture, isLeaving);
  fixtures.push([id, isLeaving ? null : { fixture }]);
}
