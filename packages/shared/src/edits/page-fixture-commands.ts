/** What a page does with fixtures. Adding and removing can be undone, and any gate that these touch becomes fitted. */
import { chooseGateVoxel, isFittedGate } from '../fixtures/fitted-gates';
import { type Fixture, freeId } from '../fixtures/fixture';
import { type Gate, GATE_HEIGHTS, wallOf } from '../fixtures/gate';
import { AIR } from '../voxels/chunk';
import { Draft } from '../voxels/voxels';
import type { World } from '../world/world';
import type { CommandSpec, Staged } from './command-spec';
import {
  checkAdjusting,
  checkPlacing,
  costOfFixture,
  existing,
  ON_FIXTURE,
  recordForGood,
} from './fixture-commands';
import { forEachRun } from './footprint';
import type { Author } from './history';
import { Pen } from './pen';
import { type Changes, entrySheet, type Land, sheetsOf } from './places';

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
    resolve(world, land, { fixture }) {
      // The server chooses the id, so two players who place at once never choose the same.
      const id = freeId(fixture.kind, (id) => world.fixtures.has(id) || world.history.remembers(id));
      checkPlacing(world, id, fixture);
      return fitted(land, id, fixture);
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
    resolve(world, land, { id }) {
      // A gate is fitted first, so that it comes back as one.
      const { sheets, fixtures } = fitted(land, id, existing(world, id));
      return { sheets, fixtures: [...fixtures, [id, null]] };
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
    resolve: (world, land, { id, height }) => fitted(land, id, existing(world, id), { height }),
    record: (world, staged) => recordForGood(world, { ...staged, fixtures: [] }),
  },
};

/** Only whether the fixture ends in the world is the author's to undo. */
function recordStroke(world: World, staged: Staged, author: Author): void {
  recordForGood(world, { ...staged, fixtures: [] });
  world.history.record(author, { sheets: [], fixtures: staged.fixtures.slice(-1) }, staged.before);
}

/** Puts a fixture into the world, with some changes. A plain gate goes in fitted, and the wall that it had is cleared. */
function fitted(land: Land, id: string, fixture: Fixture, changes: Partial<Gate> = {}): Changes {
  if (fixture.kind !== 'gate' || isFittedGate(fixture))
    return { sheets: [], fixtures: [[id, { fixture: { ...fixture, ...changes } as Fixture }]] };
  const [pen, palette] = [new Pen(new Draft(land.voxels)), land.palette.clone()];
  const wall = land.fixtures.has(id) && wallOf(fixture);
  if (wall) forEachRun(pen.draft.grid, { box: wall }, (column, from, to) => pen.write(column, from, to, AIR));
  const voxel = chooseGateVoxel(pen.draft, palette, fixture.box);
  const isNewColor = palette.entries[voxel - 1] !== land.palette.entries[voxel - 1];
  return {
    sheets: [...sheetsOf(pen), ...(isNewColor ? [entrySheet(palette, voxel)] : [])],
    fixtures: [[id, { fixture: { ...fixture, ...changes, voxel } }]],
  };
}
