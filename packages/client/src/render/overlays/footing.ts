import { bedSpanOf } from '@spillway/shared/sand/layer';
import type { Vec3 } from '@spillway/shared/vector';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';

/**
 * Returns where a fixture in a cell is shown. It is lifted onto any fine bed or sand that would bury it, as it works
 * from there. With `followsSand` it also sinks with sand that is carried off from under it.
 */
export function footingOf(world: World, [x, y, z]: Vec3, followsSand = false): Vec3 {
  const { grid, basins, water } = world;
  const basin = basins.basinAt(grid.columnAt(Math.floor(x), Math.floor(z)), y);
  if (basin === undefined) return [x, y, z];
  const bed = floorOf(bedSpanOf(world, basin)) / ONE;
  return [x, followsSand && water.sand[basin] !== 0 ? bed : Math.max(y, bed), z];
}
