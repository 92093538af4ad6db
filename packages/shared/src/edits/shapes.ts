import type { Box, Vec3 } from '../vector';
import type { Grid } from '../world/grid';

export type Shape = { box: Box } | { sphere: Vec3; radius: number };

/** The greatest squared distance of a cell in a sphere. The nudge keeps √n² from landing just under n. */
export function reachOf(radius: number): number {
  return Math.floor(radius * radius + 1e-6);
}

export function boundsOf(shape: Shape): Box {
  if ('sphere' in shape) {
    const [x, y, z] = shape.sphere;
    const r = Math.floor(Math.sqrt(reachOf(shape.radius)));
    return [
      [x - r, y - r, z - r],
      [x + r, y + r, z + r],
    ];
  }
  const [a, b] = shape.box;
  const corner = (pick: typeof Math.min): Vec3 => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])];
  return [corner(Math.min), corner(Math.max)];
}

/** Visits what a shape covers of each column in the world: the cells `from` up to but not including `to`. */
export function forEachRun(
  grid: Grid,
  shape: Shape,
  visit: (column: number, from: number, to: number) => void,
): void {
  const bounds = grid.clip(boundsOf(shape));
  if (!bounds) return;
  const [low, high] = bounds;
  for (let z = low[2]; z <= high[2]; z++) {
    for (let x = low[0]; x <= high[0]; x++) {
      let from = low[1];
      let to = high[1] + 1;
      if ('sphere' in shape) {
        const [centreX, centreY, centreZ] = shape.sphere;
        const left = reachOf(shape.radius) - (x - centreX) * (x - centreX) - (z - centreZ) * (z - centreZ);
        if (left < 0) continue;
        const half = Math.floor(Math.sqrt(left));
        from = Math.max(from, centreY - half);
        to = Math.min(to, centreY + half + 1);
      }
      if (from < to) visit(grid.columnAt(x, z), from, to);
    }
  }
}
