// Which columns touch. Twin: packages/shared/src/world/grid.ts.
import { get } from './memory';

export const TILE = 32;
export const TILE_COLUMNS = TILE * TILE;
export const NONE = -1;

/** Three words for each tile and direction, as `describeEdges` in `SimdWater` lists them. */
let edges: usize;

export function setEdges(edgesAt: usize): void {
  edges = edgesAt;
}

/** The first of the 32 columns beyond an edge of a tile, or NONE at a wall. */
export function columnBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 3);
}

/** The first of the 32 sky links that cross an edge of a tile, or NONE at a wall. */
export function linkBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 3 + 1);
}

/** The step from one column beyond an edge to the next. The links that cross the edge have the same. */
export function strideBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 3 + 2);
}

/** The first of a tile's own columns along one of its edges, counted from the tile's first. */
export function edgeColumn(direction: i32): i32 {
  return direction === 0 ? TILE - 1 : direction === 1 ? TILE_COLUMNS - TILE : 0;
}

/** The step from one of a tile's own columns along an edge to the next. */
export function edgeStride(direction: i32): i32 {
  return direction & 1 ? 1 : TILE;
}

/** Whether a column's neighbour along an axis is in the same tile. */
export function leadsInside(column: i32, axis: i32): bool {
  return ((column >> (5 * axis)) & (TILE - 1)) !== TILE - 1;
}
