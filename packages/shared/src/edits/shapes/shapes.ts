import type { Box, Vec3 } from '../../vector';
import { capsuleRuns, type RunFinder, thinLineRuns } from './lines';

export type Shape =
  | { box: Box }
  | { sphere: Vec3; radius: number }
  /** An upright cylinder. The cell is the middle of its lowest layer. */
  | { cylinder: Vec3; radius: number; height: number }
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
  const [x, y, z] = shape.cylinder;
  return [
    [x - r, y, z - r],
    [x + r, y + shape.height - 1, z + r],
  ];
}

const WHOLE_COLUMN = [-Infinity, Infinity] as const;

/** Makes a shape's `RunFinder`. Ask that only within the shape's bounds, and cut its answers to them. */
export function runFinderFor(shape: Shape): RunFinder {
  if ('box' in shape) return () => WHOLE_COLUMN;
  const reach = reachOf(shape.radius);
  if ('line' in shape) return reach === 0 ? thinLineRuns(...shape.line) : capsuleRuns(...shape.line, reach);
  const isSphere = 'sphere' in shape;
  const [centreX, centreY, centreZ] = isSphere ? shape.sphere : shape.cylinder;
  return (x, z) => {
    const left = reach - (x - centreX) * (x - centreX) - (z - centreZ) * (z - centreZ);
    if (left < 0) return undefined;
    const half = Math.floor(Math.sqrt(left));
    return isSphere ? [centreY - half, centreY + half + 1] : WHOLE_COLUMN;
  };
}
