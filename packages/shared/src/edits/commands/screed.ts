import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { bedSpan, sandDepthOf, sandWord } from '../../sand/layer';
import type { Task } from '../../task';
import { CONTROLS, freshSandOf } from '../../terrain/generators/stream-table-plan';
import { clamp } from '../../vector';
import { Levels } from '../../water/levels';
import { floorOf } from '../../water/slots';
import { roomIn } from '../../water/sources';
import { ONE } from '../../water/units';
import type { Outcome, Simulation, World } from '../../world/world';
import { type CommandSpec, SAND_COST, unbounded } from '../command-spec';

/**
 * Resets a stream table. It replaces all the sand with a fresh slope, and all the water with a still sea. Voxels stay,
 * and the sand is laid round them.
 */
export interface ScreedCommand {
  tool: 'screed';
  /** The fall of the sand toward the east, in voxels for each column. */
  slope: number;
}

export const screed: CommandSpec<ScreedCommand> = {
  schema: ({ numberIn }) => ({ slope: numberIn(CONTROLS.slope.range) }),
  right: 'configure',
  bounds: unbounded,
  cost: ({ grid, basins }) => (grid.columnCount + basins.roofedCount) * SAND_COST,
  apply: { check, planWater },
  wire: 'map',
};

function check({ grid, basins }: World): void {
  if (grid.globe) throw new Refusal('Only a flat world’s sand can be reset.');
  const columns = grid.size[0] * grid.size[2];
  if (columns > LIMITS.screedColumns) {
    throw new Refusal(
      `This world has ${formatCount(columns)} columns, and a reset can lay sand on at most ` +
        `${formatCount(LIMITS.screedColumns)}. Restore a checkpoint instead.`,
    );
  }
  if (basins.roofedCount > LIMITS.screedColumns) {
    throw new Refusal(
      `This world has ${formatCount(basins.roofedCount)} pockets of air under a roof, and a reset can lay sand in ` +
        `at most ${formatCount(LIMITS.screedColumns)}. Restore a checkpoint instead.`,
    );
  }
}

function* planWater(
  { grid, basins, water, spec, settings }: Simulation,
  { slope }: ScreedCommand,
): Task<Outcome> {
  const surfaceAt = freshSandOf(grid.size, spec.origin.seed, slope);
  const outcome = { levels: new Levels(), gained: 0, sandGained: 0 };
  const top = grid.size[1] * ONE;
  for (let tile = 0; tile < grid.tileCount; tile++) {
    for (const column of grid.columnsOf(tile)) {
      const surface = Math.round(surfaceAt(grid.xOf(column), grid.zOf(column)) * ONE);
      for (const basin of basins.chain(column)) {
        const firm = basins.shape[basin];
        const sand = sandWord(clamp(surface - floorOf(firm), 0, roomIn(firm, top)));
        const bed = bedSpan(firm, sand);
        const depth = clamp(settings.seaLevel - floorOf(bed), 0, roomIn(bed, top));
        outcome.levels.set(column, floorOf(firm), depth, sand);
        outcome.gained += depth - water.state[basin];
        outcome.sandGained += sandDepthOf(sand) - sandDepthOf(water.sand[basin]);
      }
    }
    yield;
  }
  return outcome;
}
