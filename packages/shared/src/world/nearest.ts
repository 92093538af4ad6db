import { dot } from '../vector';
import { type Grid, TILE, TILE_COLUMNS } from './grid';

const MIDDLE_COLUMN = (TILE_COLUMNS + TILE) / 2;

/** Gives each tile a number that rises with its distance from a point, over the ground and across a planet's seams. */
export function tileDistanceFrom(grid: Grid, [x, z]: readonly [number, number]): Float64Array {
  const { globe, size } = grid;
  const within = (value: number, length: number): number =>
    Math.min(Math.max(Math.floor(value), 0), length - 1);
  const ray = globe?.rayOf(grid.columnAt(within(x, size[0]), within(z, size[2])));
  return Float64Array.from({ length: grid.tileCount }, (_, tile) => {
    const middle = tile * TILE_COLUMNS + MIDDLE_COLUMN;
    if (globe && ray) return -dot(ray, globe.rayOf(middle));
    const [dx, dz] = [grid.xOf(middle) - x, grid.zOf(middle) - z];
    return dx * dx + dz * dz;
  });
}
