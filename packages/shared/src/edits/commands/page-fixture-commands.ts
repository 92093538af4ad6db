/** What a page does with fixtures. Adding and removing can be undone, and any gate that these touch becomes fitted. */
import { chooseGateVoxel, isFittedGate } from '../../fixtures/fitted-gates';
import { adjusted, type Fixture, type FixtureChanges, freeId } from '../../fixtures/fixture';
import { type Gate, GATE_HEIGHTS, wallOf } from '../../fixtures/gate';
import { AIR } from '../../voxels/chunk';
import { VoxelWriter } from '../../voxels/voxel-writer';
import { Draft } from '../../voxels/voxels';
import type { World } from '../../world/world';
import type { CommandSpec, Staged } from '../command-spec';
import type { Author } from '../history/history';
import { type Changes, deltasOf, type EditContext, entryDelta } from '../history/targets';
import { forEachRun } from '../shapes/footprint';
import {
  checkAdjusting,
  checkPlacing,
  costOfFixture,
  findFixture,
  ON_FIXTURE,
  recordWithoutAuthor,
} from './fixture-commands';

export interface AddFixtureCommand {
  tool: 'addFixture';
  fixture: Fixture;
}

export interface RemoveFixtureCommand {
  tool: 'removeFixture';
  id: string;
}

export interface SetGateCommand {
  tool: 'setGate';
  id: string;
  height: number;
}

export const addFixture: CommandSpec<AddFixtureCommand> = {
  ...ON_FIXTURE,
  schema: ({ fixture }) => ({ fixture }),
  cost: (world, { fixture }) => costOfFixture(world, fixture),
  apply: {
    resolve(world, context, { fixture }) {
      // The server chooses the id, so two players who place at once never choose the same.
      const id = freeId(fixture.kind, (id) => world.fixtures.has(id) || world.history.remembers(id));
      checkPlacing(world, id, fixture);
      return putFitted(context, id, fixture);
    },
    record(world, staged, _, author) {
      recordStroke(world, staged, author);
      world.history.placers.delete(staged.fixtures[0][0]);
    },
  },
};

export const removeFixture: CommandSpec<RemoveFixtureCommand> = {
  ...ON_FIXTURE,
  schema: ({ id }) => ({ id }),
  cost: (world, { id }) => costOfFixture(world, world.fixtures.get(id)),
  apply: {
    resolve(world, context, { id }) {
      // A gate is fitted first, so that it comes back as one.
      const { deltas, fixtures } = putFitted(context, id, findFixture(world, id));
      return { deltas, fixtures: [...fixtures, [id, null]] };
    },
    record: (world, staged, _, author) => recordStroke(world, staged, author),
  },
};

export const setGate: CommandSpec<SetGateCommand> = {
  ...ON_FIXTURE,
  schema: ({ id, integerIn }) => ({ id, height: integerIn(GATE_HEIGHTS) }),
  cost: (world, { id }) => costOfFixture(world, world.fixtures.get(id)),
  apply: {
    check: (world, { id, height }) => checkAdjusting(world, id, { height }),
    resolve: (world, context, { id, height }) => putFitted(context, id, findFixture(world, id), { height }),
    record: (world, staged) => recordWithoutAuthor(world, { ...staged, fixtures: [] }),
  },
};

/** Records an adding or a removal. The author can undo only that, and not the fitting of a gate that came with it. */
function recordStroke(world: World, staged: Staged, author: Author): void {
  recordWithoutAuthor(world, { ...staged, fixtures: [] });
  world.history.record(author, { deltas: [], fixtures: staged.fixtures.slice(-1) }, staged.before);
}

/** The changes that put a fixture into the world. A plain gate goes in fitted, and the wall that it had is cleared. */
function putFitted(
  context: EditContext,
  id: string,
  fixture: Fixture,
  changes: FixtureChanges = {},
): Changes {
  if (fixture.kind !== 'gate' || isFittedGate(fixture))
    return { deltas: [], fixtures: [[id, { fixture: adjusted(fixture, changes) }]] };
  const [writer, palette] = [new VoxelWriter(new Draft(context.voxels)), context.palette.clone()];
  const wall = context.fixtures.has(id) && wallOf(fixture);
  if (wall)
    forEachRun(writer.draft.grid, { box: wall }, (column, from, to) => writer.write(column, from, to, AIR));
  const voxel = chooseGateVoxel(writer.draft, palette, fixture.box);
  const isNewColor = palette.entries[voxel - 1] !== context.palette.entries[voxel - 1];
  return {
    deltas: [...deltasOf(writer), ...(isNewColor ? [entryDelta(palette, voxel)] : [])],
    fixtures: [[id, { fixture: { ...adjusted(fixture, changes), voxel } as Gate }]],
  };
}
