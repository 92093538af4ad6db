/** Compares the ground of two worlds of one size, so that one can take the other's land and keep its own water. */
import { bedSpanOf } from '../sand/layer';
import { Levels } from '../water/levels';
import { floorOf, withKind } from '../water/slots';
import type { Simulation } from './world';

/** Returns the water of a column's new basins. The spans are those of the beds, and every list runs from the sky down. */
type Refill = (spans: number[], waters: number[], newSpans: number[], column: number) => number[];

/**
 * Finds the columns whose basins or sand differ in `source`. `levels` gives each the sand of `source` and the water that
 * `refill` returns. `reshaped` lists those whose firm ground differs. Neither world is changed.
 */
export function planChangedColumns(
  world: Simulation,
  source: Simulation,
  refill: Refill,
): { reshaped: number[]; levels: Levels } {
  const { grid, basins, water } = world;
  const reshaped: number[] = [];
  const levels = new Levels();
  for (let tile = 0; tile < grid.tileCount; tile++) {
    for (const column of grid.columnsOf(tile)) {
      const [chain, newChain] = [basins.chain(column), source.basins.chain(column)];
      const firmSpans = newChain.map((basin) => withKind(source.basins.shape[basin], 0));
      const sands = newChain.map((basin) => source.water.sand[basin]);
      const isReshaped =
        chain.length !== newChain.length ||
        chain.some((basin, i) => withKind(basins.shape[basin], 0) !== firmSpans[i]);
      if (isReshaped) reshaped.push(column);
      else if (chain.every((basin, i) => water.sand[basin] === sands[i])) continue;
      const waters = refill(
        chain.map((basin) => bedSpanOf(world, basin)),
        chain.map((basin) => water.state[basin]),
        newChain.map((basin) => bedSpanOf(source, basin)),
        column,
      );
      waters.forEach((amount, i) => levels.set(column, floorOf(firmSpans[i]), amount, sands[i]));
    }
  }
  return { reshaped, levels };
}
