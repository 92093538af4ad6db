/** A world in which each edit leaves a mark of its own: a pit for each pour, so that a second one would show. */
import { applyCommand } from '@spillway/shared/edits/apply';
import { parseCommand } from '@spillway/shared/edits/command-schema';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import type { Simulation } from '@spillway/shared/world/world';
import { placeCommand } from '../../packages/server/src/api/commands';
import type { Cell, Edit, WorldReader } from '../../packages/server/src/api/types';

const ACROSS = 63;
const ROWS = 56;
const WALL_TOP = 3;

/** Behind the pits a spring runs to a sink, so that water is always moving and the ledger has both sides. */
export function pitWorld(): Simulation {
  const world = generateWorld({ terrain: 'empty', size: [128, 16, 128] });
  const wall = (from: Cell, to: Cell) =>
    applyCommand(world, parseCommand({ tool: 'add', shape: { box: [from, to] }, color: '#888' }));
  for (let n = 0; n <= ACROSS; n++) wall([2 * n, 0, 0], [2 * n, WALL_TOP, 2 * ROWS]);
  for (let n = 0; n <= ROWS; n++) wall([0, 0, 2 * n], [127, WALL_TOP, 2 * n]);
  applyCommand(world, placeCommand({ kind: 'spring', at: [4, 0, 120], rate: 5 }, 'spring'));
  applyCommand(world, placeCommand({ kind: 'sink', at: [8, 0, 120], rate: 5 }, 'sink'));
  return world;
}

/** Even edits put a voxel on a pit's corner, and odd ones pour into that pit. */
function cellOf(number: number): Cell {
  const pit = number >> 1;
  if (pit >= ACROSS * ROWS) throw new Error('The pits have run out.');
  const [x, z] = [2 * (pit % ACROSS), 2 * Math.floor(pit / ACROSS)];
  return number % 2 === 0 ? [x, WALL_TOP + 1, z] : [x + 1, 0, z + 1];
}

export function editOf(number: number): Edit {
  const shape = { box: [cellOf(number), cellOf(number)] } as const;
  return number % 2 === 0 ? { tool: 'add', shape, color: '#c33' } : { tool: 'pour', shape };
}

export function timesApplied(world: WorldReader, number: number): number {
  return number % 2 === 0
    ? Number(world.voxel(...cellOf(number)) !== null)
    : world.waterDepth(...cellOf(number));
}
