import type { Axis, Box, Vec3 } from '../../vector';
import { capsuleRuns, type RunFinder, thinLineRuns } from './lines';

export const AXIS_NAMES = ['x', 'y', 'z'] as const;

/** A hollow shape is only its wall, which holds water. A hollow box or cylinder is open at both ends of its axis. */
export type Shape =
  | { box: Box; hollow?: boolean; axis?: (typeof AXIS_NAMES)[number] }
  | { sphere: Vec3; radius: number; hollow?: boolean }
  /** The cell is the middle of one end, and the cylinder reaches `height` cells up its axis. That is y by default. */
  | { cylinder: Vec3; radius: number; height: number; hollow?: boolean; axis?: (typeof AXIS_NAMES)[number] }
  /** A capsule. However thin, its cells share faces, so it holds water. */
  | { line: readonly [Vec3, Vec3]; radius: number };

/** The greatest squared distance of a cell in a sphere. The nudge keeps √n² from landing just under n. */
export function reachOf(radius: number): number {
  return Math.floor(radius * radius + 1e-6);
}

/** The smallest box round some cells, widened by a margin on every side. */
export function enclose(cells: readonly Vec3[], margin = 0): Box {
  const corner = (pick: typeof Math.min, offset: number): Vec3 => {
    const [x, y, z] = [0, 1, 2].map((axis) => pick(...cells.map((cell) => cell[axis])) + offset);
    return [x, y, z];
  };
  return [corner(Math.min, 0 - margin), corner(Math.max, margin)];
}

export function boundsOf(shape: Shape): Box {
  if ('box' in shape) return enclose(shape.box);
  const r = Math.floor(Math.sqrt(reachOf(shape.radius)));
  if (!('cylinder' in shape)) return enclose('line' in shape ? shape.line : [shape.sphere], r);
  const along = axisOf(shape);
  const corner = (onAxis: number, across: number): Vec3 => {
    const [x, y, z] = shape.cylinder.map((value, axis) => value + (axis === along ? onAxis : across));
    return [x, y, z];
  };
  return [corner(0, -r), corner(shape.height - 1, r)];
}

export function axisOf(shape: Shape): Axis {
  return 'axis' in shape && shape.axis ? (AXIS_NAMES.indexOf(shape.axis) as Axis) : 1;
}

export function isHollow(shape: Shape): boolean {
  return 'hollow' in shape && shape.hollow === true;
}

/** A round wall is thicker than a cell's diagonal, so that its cells share faces. */
const ROUND_WALL = 1.5;

/** The space inside a hollow shape's wall. Null if the shape is solid, or too small to have any. */
export function hollowOf(shape: Shape): Shape | null {
  if (!isHollow(shape)) return null;
  if (!('box' in shape)) {
    const radius = Math.sqrt(reachOf(shape.radius)) - ROUND_WALL;
    return radius < 0 ? null : { ...shape, radius };
  }
  const [low, high] = boundsOf(shape).map((corner, i): Vec3 => {
    const [x, y, z] = corner.map((value, axis) => (axis === axisOf(shape) ? value : value + 1 - 2 * i));
    return [x, y, z];
  });
  return low.every((value, axis) => value <= high[axis]) ? { box: [low, high] } : null;
}

/** Makes a shape's `RunFinder`, as if the shape were solid. */
export function runFinderFor(shape: Shape): RunFinder {
  const [low, high] = boundsOf(shape);
  const whole = [low[1], high[1] + 1] as const;
  if ('box' in shape)
    return (x, z) => (low[0] <= x && x <= high[0] && low[2] <= z && z <= high[2] ? whole : undefined);
  const reach = reachOf(shape.radius);
  if ('line' in shape) return reach === 0 ? thinLineRuns(...shape.line) : capsuleRuns(...shape.line, reach);
  const along = 'sphere' in shape ? null : axisOf(shape);
  const [centreX, centreY, centreZ] = 'sphere' in shape ? shape.sphere : shape.cylinder;
  return (x, z) => {
    if (along === 0 || along === 2) {
      const at = Math.round(along === 0 ? x : z);
      if (at < low[along] || at > high[along]) return undefined;
    }
    const dx = along === 0 ? 0 : x - centreX;
    const dz = along === 2 ? 0 : z - centreZ;
    const left = reach - dx * dx - dz * dz;
    if (left < 0) return undefined;
    const half = Math.floor(Math.sqrt(left));
    return along === 1 ? whole : [centreY - half, centreY + half + 1];
  };
}
