/** The land that drains to a spot, and the way down from it. */
import { bedSpanOf } from '../sand/layer';
import type { Vec3 } from '../vector';
import { floorOf } from '../water/slots';
import { ONE } from '../water/units';
import { DIRECTIONS, NONE } from '../world/grid';
import type { World } from '../world/world';
import { Drainage } from './drainage';

/** The radius of the spot, in columns. A streamline is one column wide, and a click is not that exact. */
const SPOT_RADIUS = 3;
/**
 * On a flat valley floor streamlines run side by side, so the spot reaches across the floor, up to this far each way.
 */
const FLOOR_REACH = 24;

export interface Watershed {
  /** The columns that send most of their rain past the spot. */
  catchment: number[];
  /** The columns on the way down from the spot, in order. */
  course: number[];
}

export function traceWatershed(world: World, [x, y, z]: Vec3): Watershed {
  const { grid, basins } = world;
  const drainage = new Drainage(world);
  const spot = grid.columnAt(x, z);
  const start = basins.basinOver(spot, y);
  const course = traceCourse(drainage, start);

  /** The fraction of each basin's rain that passes the spot. */
  const passes = new Float32Array(basins.capacity);
  const basinAt = (dx: number, dz: number): number => {
    const column = grid.columnFrom(spot, dx, dz);
    return column === NONE ? start : basins.basinOver(column, y);
  };
  for (let dz = -SPOT_RADIUS; dz <= SPOT_RADIUS; dz++) {
    for (let dx = -SPOT_RADIUS; dx <= SPOT_RADIUS; dx++) {
      if (dx * dx + dz * dz <= SPOT_RADIUS * SPOT_RADIUS) passes[basinAt(dx, dz)] = 1;
    }
  }
  const ahead = course[Math.min(2 * SPOT_RADIUS, course.length - 1)];
  const [alongX, alongZ] = grid.chartAround(spot)(ahead);
  const longer = Math.max(Math.abs(alongX), Math.abs(alongZ), 1);
  const bed = floorOf(bedSpanOf(world, start));
  for (const side of [-1, 1]) {
    for (let away = side; Math.abs(away) <= FLOOR_REACH; away += side) {
      const basin = basinAt(Math.round((away * alongZ) / longer), Math.round((-away * alongX) / longer));
      if (Math.abs(floorOf(bedSpanOf(world, basin)) - bed) > 2 * ONE) break;
      passes[basin] = 1;
    }
  }
  const catchment: number[] = [];
  for (const basin of drainage.order) {
    let [passing, total] = [0, 0];
    drainage.forEachOutflow(basin, (lower, weight) => {
      passing += weight * passes[lower];
      total += weight;
    });
    if (total > 0) passes[basin] ||= passing / total;
    if (basin < grid.columnCount && passes[basin] >= 0.5) catchment.push(basin);
  }
  return { catchment, course };
}

/**
 * Follows the flow downhill. It takes each direction as often as its share of the flow, like Bresenham's line, and so
 * can follow an oblique slope.
 */
function traceCourse(drainage: Drainage, start: number): number[] {
  const course: number[] = [];
  const stepsOwed = new Float64Array(DIRECTIONS);
  for (let basin = start; basin !== NONE;) {
    course.push(drainage.columnOf[basin]);
    const outflows: { lower: number; weight: number; direction: number }[] = [];
    drainage.forEachOutflow(basin, (lower, weight, direction) => outflows.push({ lower, weight, direction }));
    if (outflows.length === 0) break;
    const total = outflows.reduce((sum, { weight }) => sum + weight, 0);
    for (const { weight, direction } of outflows) stepsOwed[direction] += weight / total;
    const [next] = outflows.sort((a, b) => stepsOwed[b.direction] - stepsOwed[a.direction]);
    stepsOwed[next.direction]--;
    basin = next.lower;
  }
  return course;
}
