/** The cells of a line, column by column. */
import { clamp, type Vec3 } from '../../vector';

/** What a shape covers of a column: the cells from the first up to but not including the second. */
export type RunFinder = (x: number, z: number) => readonly [from: number, to: number] | undefined;

/** More columns than lie between any two coordinates. */
const ROW = 1 << 16;

/** The cells that a segment passes through, taken an axis at a time, so that each shares a face with the last. */
export function thinLineRuns(start: Vec3, end: Vec3): RunFinder {
  const lengths = start.map((value, axis) => Math.abs(end[axis] - value));
  const taken = [0, 0, 0];
  const cell = [...start];
  const runs = new Map<number, [number, number]>();
  for (;;) {
    const [x, y, z] = cell;
    const [from, to] = runs.get(z * ROW + x) ?? [y, y + 1];
    runs.set(z * ROW + x, [Math.min(from, y), Math.max(to, y + 1)]);
    // How far along the segment it next crosses a face, on each axis. Past its end that is more than 1.
    const crossings = lengths.map((length, axis) => (taken[axis] + 0.5) / length);
    const next = Math.min(...crossings);
    if (next > 1) return (atX, atZ) => runs.get(atZ * ROW + atX);
    const axis = crossings.indexOf(next);
    taken[axis]++;
    cell[axis] += Math.sign(end[axis] - start[axis]);
  }
}

/** The cells whose squared distance from a segment is at most `reach`. */
export function capsuleRuns(start: Vec3, end: Vec3, reach: number): RunFinder {
  const [dx, dy, dz] = end.map((value, axis) => value - start[axis]);
  const flatSquared = dx * dx + dz * dz;
  const lengthSquared = flatSquared + dy * dy;
  const tallest = Math.abs(dy) + 2 * Math.ceil(Math.sqrt(reach)) + 1;

  /**
   * Whether the capsule holds a cell, given from the start. Nothing is divided, so a cell just on the surface is in.
   */
  const holds = (x: number, y: number, z: number): boolean => {
    const along = x * dx + y * dy + z * dz;
    const squared = x * x + y * y + z * z;
    if (along <= 0) return squared <= reach;
    if (along >= lengthSquared) return squared - 2 * along + lengthSquared <= reach;
    return (squared - reach) * lengthSquared <= along * along;
  };

  /** The last cell that the capsule holds, going up or down from one that it does hold. */
  const edge = (x: number, y: number, z: number, direction: number): number => {
    let inside = 0;
    for (let outside = tallest; outside - inside > 1;) {
      const middle = (inside + outside) >> 1;
      if (holds(x, y + middle * direction, z)) inside = middle;
      else outside = middle;
    }
    return y + inside * direction;
  };

  return (worldX, worldZ) => {
    const x = worldX - start[0];
    const z = worldZ - start[2];
    // A capsule is convex, so if it holds any cell of the column, it holds one beside the nearest point.
    const below = flatSquared === 0 ? 0 : Math.floor(dy * clamp((x * dx + z * dz) / flatSquared, 0, 1));
    const y = holds(x, below, z) ? below : below + 1;
    return holds(x, y, z) ? [start[1] + edge(x, y, z, -1), start[1] + edge(x, y, z, 1) + 1] : undefined;
  };
}
