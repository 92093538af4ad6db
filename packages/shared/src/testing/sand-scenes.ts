/** Builds small worlds with sand. */
import { sandWord } from '../sand/layer';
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
