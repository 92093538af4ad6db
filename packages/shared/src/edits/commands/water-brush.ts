import { Refusal } from '../../refusal';
import { bedSpanOf } from '../../sand/layer';
import { forEachTask, type Task } from '../../task';
import { waterBetween } from '../../water/displace';
import { Levels } from '../../water/levels';
import { ceilingOf, floorOf } from '../../water/slots';
import { roomIn } from '../../water/sources';
import { ONE } from '../../water/units';
import type { Outcome, Simulation } from '../../world/world';
import type { CommandSpec } from '../command-spec';
import { forEachRun } from '../shapes/footprint';
import { boundsOf, isHollow } from '../shapes/shapes';
import { type ShapeCommand, shapeCommand } from './shape-command';

export interface WaterEdit extends ShapeCommand {
  tool: 'pour' | 'drain' | 'flood';
}

export function waterBrush(tool: WaterEdit['tool'], firstCode: number): CommandSpec<WaterEdit> {
  return {
    // Water that is poured in slices would run off between them, and end up as another amount.
    ...shapeCommand<WaterEdit>(tool, { firstCode, isColored: false, roofsPerSpot: 0, holdsWater: true }),
    apply: { planWater },
  };
}

/** A basin that a shape reaches into. Heights are in 1/65536 voxel. */
interface BasinInShape {
  /** The basin's span, over any sand. */
  span: number;
  water: number;
  /** The part of the basin that is inside the shape. */
  low: number;
  high: number;
  /** The top of the whole shape. */
  top: number;
}

/** The water that each tool wants in a basin. */
const TOOLS: Record<WaterEdit['tool'], (reach: BasinInShape) => number> = {
  pour: ({ water, low, high }) => water + high - low,
  flood: ({ span, water, top }) => Math.max(water, top - floorOf(span)),
  drain: ({ span, water, low, high }) => {
    const taken = waterBetween(span, water, low, high);
    return taken === 0 ? water : Math.min(water, ceilingOf(span) - floorOf(span)) - taken;
  },
};

/** Works out what pouring, flooding or draining would do. Nothing fills a basin past its ceiling or the world's top. */
function* planWater(world: Simulation, edit: WaterEdit): Task<Outcome> {
  if (isHollow(edit.shape))
    throw new Refusal('Water cannot be poured, drained or flooded in a hollow shape.');
  const { grid, basins } = world;
  const levels = new Levels();
  const top = (boundsOf(edit.shape)[1][1] + 1) * ONE;
  let gained = 0;
  const runs: [column: number, from: number, to: number][] = [];
  forEachRun(grid, edit.shape, (column, from, to) => runs.push([column, from, to]), edit.slice?.spots);
  yield* forEachTask(runs, ([column, from, to]) => {
    for (const basin of basins.chain(column)) {
      const [span, water] = [bedSpanOf(world, basin), world.water.state[basin]];
      const [low, high] = [Math.max(from * ONE, floorOf(span)), Math.min(to * ONE, ceilingOf(span))];
      if (low >= high) continue;
      const room = roomIn(span, grid.size[1] * ONE);
      const wanted = Math.min(TOOLS[edit.tool]({ span, water, low, high, top }), Math.max(water, room));
      if (wanted === water) continue;
      levels.set(column, floorOf(basins.shape[basin]), wanted);
      gained += wanted - water;
    }
  });
  return { levels, gained };
}
