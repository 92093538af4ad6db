import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import type { Vec3 } from '../../vector';
import { FeedList } from '../../water/sources';
import { ONE } from '../../water/units';
import { tileOf } from '../../world/grid';
import type { CommandSpec } from '../command-spec';
import { extentOf, forEachRun } from '../shapes/footprint';
import { mirroredUpright } from '../shapes/mirror';
import type { Shape } from '../shapes/shapes';

/** A shower on the open ground round a cell, whose height does not matter. `depth` is in voxels. */
export interface RainEdit {
  tool: 'rain';
  at: Vec3;
  radius: number;
  depth: number;
}

/** Rain reshapes no column, so a column costs less than in an edit of voxels. */
const COST_PER_COLUMN = 16;

export const rain: CommandSpec<RainEdit> = {
  schema: (s) => ({ at: s.cell, radius: s.radius, depth: s.numberIn([0, LIMITS.showerDepth]) }),
  right: 'edit',
  bounds: areaOf,
  cost: ({ grid }, rain) => extentOf(grid, areaOf(rain)).columns * COST_PER_COLUMN,
  apply: {
    check(_, { depth }) {
      if (depth > 0 && Math.round(depth * ONE) === 0)
        throw new Refusal(
          `A shower of ${depth} voxels is too little to fall; the least is 1/65536. Use a storm.`,
        );
    },
    commit({ grid, water, ledger }, rain) {
      const feeds = new FeedList();
      forEachRun(grid, areaOf(rain), (column) =>
        feeds.add(column, tileOf(column), Math.round(rain.depth * ONE)),
      );
      water.feed(feeds.toWords(), ledger);
    },
  },
  wire: 'map',
  mirror: mirroredUpright,
};

/** A shape over the columns that a shower falls on. */
function areaOf({ at: [x, , z], radius }: RainEdit): Shape {
  return { sphere: [x, 0, z], radius };
}
