/** The shortest path between two cells. On a planet it is a great circle, which ignores the seams between faces. */
import { add, dot, normalize, scale, type Vec3 } from '@spillway/shared/vector';
import type { Grid } from '@spillway/shared/world/grid';

/** Returns the distance in cells. A layer counts as 1, however thin it is drawn. */
export function distance(grid: Grid, a: Vec3, b: Vec3): number {
  const level =
    grid.globe?.distance(grid.columnAt(a[0], a[2]), grid.columnAt(b[0], b[2])) ??
    Math.hypot(a[0] - b[0], a[2] - b[2]);
  return Math.hypot(level, a[1] - b[1]);
}

export function between(grid: Grid, from: Vec3, to: Vec3, fraction: number): Vec3 {
  const [x, y, z] = from.map((value, axis) => Math.round(value + (to[axis] - value) * fraction));
  const { globe } = grid;
  if (!globe) return [x, y, z];
  const [start, end] = [from, to].map((cell) => globe.rayAt(cell[0] + 0.5, cell[2] + 0.5));
  const onward = add(end, scale(start, -dot(start, end)));
  const angle = fraction * Math.atan2(Math.hypot(...onward), dot(start, end));
  // Every direction is equally short to the opposite point of the planet, so any one will do.
  const way =
    dot(onward, onward) > 1e-12 ? normalize(onward) : globe.frameAt(from[0] + 0.5, from[2] + 0.5)[0];
  const column = globe.columnUnder(add(scale(start, Math.cos(angle)), scale(way, Math.sin(angle))));
  return [grid.xOf(column), y, grid.zOf(column)];
}
