/** Builds small worlds of sand, and reads them in voxels. */
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { bedSpanOf, type Binding, bindingOf, BINDINGS, sandDepthOf } from '../sand/layer';
import { generateWorld } from '../terrain/generators/terrains';
import { floorOf } from '../water/slots';
import { ONE } from '../water/units';
import type { Simulation } from '../world/world';

/** A world of 32 × 16 × 32, with two layers of voxels under an even depth of loose sand, after some commands. */
export function sandScene(depth: number, ...commands: Command[]): Simulation {
  const grid = (value: number): number[] => new Array<number>(32 * 32).fill(value);
  const world = generateWorld({ terrain: 'empty', size: [32, 16, 32], ground: grid(2), sand: grid(depth) });
  for (const command of commands) applyCommand(world, command);
  return world;
}

/** The sand of each basin in a column, from the sky down. */
export function sandAt({ grid, basins, water }: Simulation, x: number, z: number): number[] {
  return basins.chain(grid.columnAt(x, z)).map((basin) => sandDepthOf(water.sand[basin]) / ONE);
}

/** What binds the sand of a column's sky basin. */
export function bindingAt({ grid, water }: Simulation, x: number, z: number): Binding {
  return BINDINGS[bindingOf(water.sand[grid.columnAt(x, z)])];
}

/** Sand that the ledger does not account for, in 1/65536 voxel. */
export function sandImbalance({ water, sandLedger: { start, added, taken } }: Simulation): number {
  return water.sandVolume() - (start + added - taken);
}

/** The height of a column's bed under the sky, with its sand. */
export function bedAt(world: Simulation, x: number, z: number): number {
  return floorOf(bedSpanOf(world, world.grid.columnAt(x, z))) / ONE;
}
