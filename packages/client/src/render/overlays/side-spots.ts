import type { SideName } from '@spillway/shared/water/world-sides';
import { ONE } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import { Vector3 } from 'three/webgpu';

/** Returns the middle of each side of a flat world, at the level that its ground or water started with. */
export function sideSpotsOf({ spec, grid, startLevels }: World): [SideName, Vector3][] {
  if (spec.planet) return [];
  const [width, , depth] = grid.size;
  const spot = (x: number, z: number): Vector3 => {
    const column = grid.columnAt(Math.min(x, width - 1), Math.min(z, depth - 1));
    return new Vector3(x, startLevels[column] / ONE, z);
  };
  return [
    ['west', spot(0, depth >> 1)],
    ['east', spot(width, depth >> 1)],
    ['north', spot(width >> 1, 0)],
    ['south', spot(width >> 1, depth)],
  ];
}
