/** Builds small worlds with sand, and reads them in voxels. */
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { bedSpanOf, type Binding, bindingOf, BINDINGS, sandDepthOf, sandWord } from '../sand/layer';
import { generateWorld } from '../terrain/generators/terrains';
import type { Vec3 } from '../vector';
import { Levels } from '../water/levels';
import { floorOf } from '../water/slots';
import { ONE } from '../water/units';
import type { Simulation } from '../world/world';

type Heights = (x: number, z: number) => number;

/** A flat world from the heights of its firm ground, the depths of its sand and the levels of its water. */
export function sandScene(
  size: Vec3,
  heights: Partial<Record<'ground' | 'sand' | 'water', Heights>>,
): Simulation {
  const [width, , depth] = size;
  const grids = Object.entries(heights).map(([name, at]): [string, number[]] => [
    name,
    Array.from({ length: width * depth }, (_, i) => at(i % width, Math.floor(i / width))),
  ]);
  return generateWorld({ terrain: 'empty', size, ...Object.fromEntries(grids) });
}

/** A world of 32 × 16 × 32, with two layers of voxels under an even depth of loose sand, after some commands. */
export function evenSandScene(depth: number, ...commands: Command[]): Simulation {
  const world = sandScene([32, 16, 32], { ground: () => 2, sand: () => depth });
  for (const command of commands) applyCommand(world, command);
  return world;
}

/** Puts so many voxels of sand into the basin that holds a cell, and enters it in the ledger. The basin must have none. */
export function putSand(world: Simulation, [x, y, z]: Vec3, depth: number, binding?: number): void {
  const column = world.grid.columnAt(x, z);
  const basin = world.basins.basinOver(column, y);
  const [levels, sandGained] = [new Levels(), Math.round(depth * ONE)];
  levels.set(
    column,
    floorOf(world.basins.shape[basin]),
    world.water.state[basin],
    sandWord(sandGained, binding),
  );
  world.settle({ levels, gained: 0, sandGained });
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
