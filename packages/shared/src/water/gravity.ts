import { normalize, type Vec3 } from '../vector';
import type { Grid } from '../world/grid';
import { surfaceAt, walkRestLevels } from './planes';
import type { Settings } from './settings';
import { ONE } from './units';

/** A flat world is a planet whose centre is this many voxels down. Doubles still resolve 2⁻²⁸ voxel there. */
const FAR = 0x100_0000;

/** E for each column of a flat world: the height of water at rest under its tilted gravity, up to a constant. */
export function restLevels(grid: Grid, [slopeX, slopeZ]: Settings['slope']): Int32Array<ArrayBuffer> {
  const gradient = normalize([slopeX / ONE, -1, slopeZ / ONE]);
  const bias = (toward: Vec3): number => {
    const row = [surfaceAt([0, 1, 0], FAR, gradient), surfaceAt(normalize(toward), FAR, gradient)];
    return walkRestLevels(row, 'Middle', 1 / ONE)[1];
  };
  const [biasX, biasZ] = [bias([1, FAR, 0]), bias([0, FAR, 1])];
  const rest = new Int32Array(grid.columnCount);
  if (biasX === 0 && biasZ === 0) return rest;
  return rest.map((_, column) => biasX * grid.xOf(column) + biasZ * grid.zOf(column));
}
