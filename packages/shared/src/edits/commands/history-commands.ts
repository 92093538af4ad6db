/** Undo, redo, cancel and take-back. The history works out what each writes. */
import { checkFixtureCounts, fixturesAfter } from '../../fixtures/fixture';
import { CHUNK_VOXELS } from '../../voxels/chunk';
import { TILE_COLUMNS } from '../../world/grid';
import { COLUMN_COST, type CommandSpec, unbounded } from '../command-spec';
import type { HistoryCommand } from '../history/history';
import { cutIntoSlices, SLICE_COST } from '../slices';
import type { DismantleCommand } from './fixture-commands';

type Spec = CommandSpec<HistoryCommand, HistoryCommand | DismantleCommand>;

/** Every column of a chunk that is written may be reshaped. */
const COST_PER_TARGET = TILE_COLUMNS * COLUMN_COST;

/** The table entry of undo, redo and cancel, which act on the sender's own strokes. */
export const ownHistory: Spec = {
  schema: () => ({}),
  right: 'edit',
  bounds: unbounded,
  cost: (_, { slice }) => (slice ? SLICE_COST : SLICE_COST / 2),
  apply: {
    resolve({ history, fixtures }, context, command, author) {
      const changes = history.plan(author, command, context);
      checkFixtureCounts(fixturesAfter(fixtures, changes.fixtures));
      return changes;
    },
    // Sand that fell into a pit comes back up with the ground, while a wall that is built again pushes it aside again.
    liftsSand: ({ tool }) => tool !== 'redo',
    record({ history }, _, command, author, draft) {
      history.reverseSand(author, command, draft);
      history.markStrokes(author, command);
    },
  },
  wire: 'map',
  slicing: {
    // The size of an undo depends on the edits just before it, so any undo may need slices.
    applies: () => true,
    slice({ history, fixtures }, command, author) {
      const placed = command.tool === 'takeBack' ? history.fixturesOf(command.player) : [];
      return [
        ...cutIntoSlices(command, history.targetsOf(author, command), COST_PER_TARGET),
        ...placed.filter((id) => fixtures.has(id)).map((id) => ({ tool: 'dismantle' as const, id })),
      ];
    },
    // At worst, an undo fills every other cell of a chunk.
    roofsPerSpot: CHUNK_VOXELS / 2,
    holdsWater: false,
  },
};

export const takeBack: Spec = {
  ...ownHistory,
  schema: ({ string }) => ({ player: string.max(64) }),
  right: 'moderate',
};
