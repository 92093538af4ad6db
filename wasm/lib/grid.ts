// Which columns touch. Twin: packages/shared/src/world/grid.ts.
import { get } from './memory';

export const TILE = 32;
export const TILE_COLUMNS = TILE * TILE;
export const NONE = -1;

/** Four words for each tile and direction, as `describeEdges` lists them. */
let edges: usize;
let tilesX: i32;
let tilesZ: i32;

export function setGrid(edgesAt: usize, across: i32, tiles: i32): void {
  edges = edgesAt;
  tilesX = across;
  tilesZ = tiles / across;
}

export function tileOf(column: i32): i32 {
  return column >> 10;
}

export function xOf(column: i32): i32 {
  return (tileOf(column) % tilesX) * TILE + (column & 31);
}

export function zOf(column: i32): i32 {
  return (tileOf(column) / tilesX) * TILE + ((column >> 5) & 31);
}

/** The tile that is up to one step along x and z from another, as though the world's opposite edges were joined. */
export function tileFrom(tile: i32, dx: i32, dz: i32): i32 {
  return ((tile / tilesX + dz + tilesZ) % tilesZ) * tilesX + ((tile + dx + tilesX) % tilesX);
}

/** Whether an edge of a tile leads anywhere but straight on to the tile that `tileFrom` gives. */
export function isSeam(tile: i32, direction: i32): bool {
  return get(edges, (tile * 4 + direction) * 4 + 3) !== 0;
}

export function hasSeam(tile: i32): bool {
  return isSeam(tile, 0) || isSeam(tile, 1) || isSeam(tile, 2) || isSeam(tile, 3);
}

/** The first of the 32 columns beyond an edge of a tile, or NONE at a wall. */
export function columnBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 4);
}

/** The first of the 32 sky links that cross an edge of a tile, or NONE at a wall. */
export function linkBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 4 + 1);
}

/** The step from one column beyond an edge to the next. The links that they own have the same. */
export function strideBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 4 + 2);
}

/** The first of a tile's own columns along one of its edges, counted from the tile's first. */
export function edgeColumn(direction: i32): i32 {
  return direction === 0 ? TILE - 1 : direction === 1 ? TILE_COLUMNS - TILE : 0;
}

/** The step from one of a tile's own columns along an edge to the next. */
export function edgeStride(direction: i32): i32 {
  return direction & 1 ? 1 : TILE;
}

/** Whether a column's neighbour in a direction is in the same tile. */
export function leadsInside(column: i32, direction: i32): bool {
  return ((column >> (5 * (direction & 1))) & (TILE - 1)) !== select(TILE - 1, 0, direction < 2);
}

/** Whether all four neighbours of a column are in its own tile. */
export function isInside(column: i32): bool {
  return (i32(u32((column & 31) - 1) < 30) & i32(u32(((column >> 5) & 31) - 1) < 30)) !== 0;
}

/** The step from a column to its neighbour in the same tile. */
export function columnStep(direction: i32): i32 {
  return (1 - (direction & 2)) << (5 * (direction & 1));
}

/** A column's place along the edge of its tile that lies in a direction. */
export function alongEdge(column: i32, direction: i32): i32 {
  return (column >> (5 - 5 * (direction & 1))) & (TILE - 1);
}

/** The column next to this one, or NONE. */
export function beside(column: i32, direction: i32): i32 {
  if (leadsInside(column, direction)) return column + columnStep(direction);
  const tile = tileOf(column);
  return columnBeyond(tile, direction) + alongEdge(column, direction) * strideBeyond(tile, direction);
}

/** The direction that carries straight on from the next column. A turned edge runs backwards, and swaps the axes. */
export function directionBeyond(column: i32, direction: i32): i32 {
  return leadsInside(column, direction)
    ? direction
    : direction ^ i32(strideBeyond(tileOf(column), direction) < 0);
}
