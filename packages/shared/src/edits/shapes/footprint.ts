/**
 * Which cells of a world a shape covers. On a planet a round shape is laid out on a chart round its first cell, so it
 * is round across any edge. A box is the same box of cells in every world.
 */
import type { Vec3 } from '../../vector';
import type { Globe } from '../../world/globe';
import { type Grid, TILE, TILE_COLUMNS } from '../../world/grid';
import { axisOf, boundsOf, hollowOf, runFinderFor, type Shape } from './shapes';

type RoundShape = Exclude<Shape, { box: unknown }>;

/** Is given the cells `from` up to but not including `to`. x and z are the column's place in the shape's own chart. */
type Visit = (column: number, from: number, to: number, x: number, z: number) => void;

/** The cells that position a round shape: its centre, or a line's two ends. */
export function anchorsOf(shape: RoundShape): readonly Vec3[] {
  return 'line' in shape ? shape.line : ['sphere' in shape ? shape.sphere : shape.cylinder];
}

export function touches(grid: Grid, shape: Shape): boolean {
  if (!grid.clip(boundsOf(shape))) return false;
  return !grid.globe || 'box' in shape || anchorsOf(shape).every(([x, , z]) => grid.contains(x, 0, z));
}

/** The column of a shape's first cell, and how far from that column the shape can reach. */
function discOn(globe: Globe, grid: Grid, shape: RoundShape): [middle: number, reach: number] {
  const columns = anchorsOf(shape).map(([x, , z]) => grid.columnAt(x, z));
  const length =
    'cylinder' in shape && axisOf(shape) !== 1
      ? shape.height
      : globe.distance(columns[0], columns[columns.length - 1]);
  return [columns[0], length + shape.radius + 1.5];
}

/** The tiles that a shape may cover, in order. Some may turn out to hold nothing of it. */
export function tilesUnder(grid: Grid, shape: Shape): number[] {
  const bounds = touches(grid, shape) && grid.clip(boundsOf(shape));
  if (!bounds) return [];
  if (grid.globe && !('box' in shape)) return grid.globe.tilesNear(...discOn(grid.globe, grid, shape));
  const tiles: number[] = [];
  for (let z = bounds[0][2] >> 5; z * TILE <= bounds[1][2]; z++)
    for (let x = bounds[0][0] >> 5; x * TILE <= bounds[1][0]; x++) tiles.push(grid.tileAt(x, z));
  return tiles;
}

/** The most columns and layers that a shape can cover. */
export function extentOf(grid: Grid, shape: Shape): { columns: number; layers: number } {
  const bounds = touches(grid, shape) && grid.clip(boundsOf(shape));
  if (!bounds) return { columns: 0, layers: 0 };
  const [x, layers, z] = bounds[1].map((high, axis) => high - bounds[0][axis] + 1);
  if (!grid.globe || 'box' in shape) return { columns: x * z, layers };
  const [, reach] = discOn(grid.globe, grid, shape);
  return { columns: Math.min(grid.columnCount, Math.ceil(Math.PI * reach * reach)), layers };
}

/** Visits what a shape covers of each column, in the world or in some tiles. A hollow shape may have two runs there. */
export function forEachRun(grid: Grid, shape: Shape, visit: Visit, tiles?: readonly number[]): void {
  const bounds = touches(grid, shape) && grid.clip(boundsOf(shape));
  if (!bounds) return;
  const [low, high] = bounds;
  const visitorFor = (flat: Shape): ((column: number, x: number, z: number) => void) => {
    const hollow = hollowOf(flat);
    const [runAt, gapAt] = [runFinderFor(flat), hollow && runFinderFor(hollow)];
    return (column, x, z) => {
      const run = runAt(x, z);
      if (!run) return;
      const from = Math.max(low[1], run[0]);
      const to = Math.min(high[1] + 1, run[1]);
      const gap = gapAt?.(x, z);
      const below = gap ? Math.min(to, gap[0]) : to;
      if (from < below) visit(column, from, below, x, z);
      if (gap && Math.max(from, gap[1]) < to) visit(column, Math.max(from, gap[1]), to, x, z);
    };
  };

  const { globe } = grid;
  if (globe && !('box' in shape)) {
    const [middle, reach] = discOn(globe, grid, shape);
    const chart = globe.chartAround(middle);
    const [[x, , z], end] = anchorsOf(shape);
    const [endX, endZ] = 'line' in shape ? chart(grid.columnAt(end[0], end[2])) : [0, 0];
    // A planet's columns are skewed in a chart, so a thinner line would have gaps.
    const visitColumn = visitorFor(
      'line' in shape
        ? { line: [shape.line[0], [x + endX, end[1], z + endZ]], radius: Math.max(1, shape.radius) }
        : shape,
    );
    for (const column of globe.columnsNear(middle, reach, tiles)) {
      const [dx, dz] = chart(column);
      visitColumn(column, x + dx, z + dz);
    }
    return;
  }

  const visitColumn = visitorFor(shape);
  const corners = tiles?.map((tile) => [grid.xOf(tile * TILE_COLUMNS), grid.zOf(tile * TILE_COLUMNS)]);
  const side = tiles ? TILE : Infinity;
  for (const [left, near] of corners ?? [[0, 0]]) {
    for (let z = Math.max(low[2], near); z <= high[2] && z < near + side; z++)
      for (let x = Math.max(low[0], left); x <= high[0] && x < left + side; x++)
        visitColumn(grid.columnAt(x, z), x, z);
  }
}
