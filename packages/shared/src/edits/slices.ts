/** How much work a command is, and how a large one is cut up, so that a server can do it between others' edits. */
import { LIMITS } from '../limits';
import { TILE_COLUMNS } from '../world/grid';
import type { World } from '../world/world';
import { type Command, isHistoryCommand, isTerrainEdit } from './command';
import { extentOf, tilesUnder } from './footprint';
import { discOf } from './ground';
import type { Author } from './history';
import { weightOfMove } from './move';
import type { Shape } from './shapes';

/** Finding the basins and links of a column takes about as long as writing this many voxels. */
const COLUMN_WEIGHT = 64;
const SLICE_WEIGHT = LIMITS.voxelsAtOnce / 2;
/** Of a chunk in the history, whose columns may all be reshaped. */
const PLACE_WEIGHT = TILE_COLUMNS * COLUMN_WEIGHT;

function measure({ grid }: World, shape: Shape): { columns: number; perColumn: number } {
  const { columns, layers } = extentOf(grid, shape);
  return { columns, perColumn: Math.max(layers, COLUMN_WEIGHT) };
}

/** In voxels, as `LIMITS.voxelsPerSecond` counts them. It is known before the command is tried. */
export function weigh(world: World, command: Command): number {
  if ('slice' in command) return SLICE_WEIGHT;
  if ('shape' in command || isTerrainEdit(command)) {
    const { columns, perColumn } = measure(world, 'shape' in command ? command.shape : discOf(command));
    return columns * perColumn;
  }
  switch (command.tool) {
    case 'fill':
      return 4 * LIMITS.fillVoxels;
    case 'stamp':
      return command.size[0] * command.size[2] * COLUMN_WEIGHT;
    // It reshapes the columns that it leaves, and those that it goes to.
    case 'move':
      return 2 * Math.min(weightOfMove(command.size), LIMITS.moveVoxels);
    case 'rain':
      return (
        measure(world, { sphere: [command.at[0], 0, command.at[2]], radius: command.radius }).columns * 16
      );
    case 'undo':
    case 'redo':
    case 'cancel':
    case 'takeBack':
      return SLICE_WEIGHT / 2;
    case 'place':
    case 'adjust':
    case 'dismantle':
    case 'addFixture':
    case 'setGate':
    case 'removeFixture': {
      const fixture = 'fixture' in command ? command.fixture : world.fixtures.get(command.id);
      return fixture?.kind === 'gate' ? measure(world, fixture).columns * COLUMN_WEIGHT : COLUMN_WEIGHT;
    }
    // These wake every tile.
    case 'configure':
    case 'storm':
    case 'dry':
      return world.grid.columnCount;
    default:
      return COLUMN_WEIGHT;
  }
}

/** Whether `slice` may cut it. For the history's commands that depends on the edits just before. */
export function mayBeSliced(world: World, command: Command): boolean {
  return isHistoryCommand(command) || ('shape' in command && weigh(world, command) > LIMITS.voxelsAtOnce);
}

/** Commands that do in turn what this one does. */
export function slice(world: World, command: Command, author: Author): Command[] {
  const cut = (spots: number[], weight: number): Command[] => {
    const each = Math.max(1, Math.floor(SLICE_WEIGHT / weight));
    if (spots.length <= each) return [command];
    return Array.from({ length: Math.ceil(spots.length / each) }, (_, i) => ({
      ...command,
      slice: { spots: spots.slice(i * each, (i + 1) * each), isFirst: i === 0 },
    }));
  };
  const { history, grid } = world;
  if (isHistoryCommand(command)) {
    const placed = command.tool === 'takeBack' ? history.fixturesOf(command.player) : [];
    return [
      ...cut(history.placesOf(author, command), PLACE_WEIGHT),
      ...placed.filter((id) => world.fixtures.has(id)).map((id) => ({ tool: 'dismantle' as const, id })),
    ];
  }
  if (!('shape' in command) || !mayBeSliced(world, command)) return [command];
  return cut(tilesUnder(grid, command.shape), TILE_COLUMNS * measure(world, command.shape).perColumn);
}
