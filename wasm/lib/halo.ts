// A scratch copy of basins side by side, so that the two ends of four links are two plain loads.
//
// The first cells hold a tile and its halo: the row of columns beyond each edge. The rest hold the ends of a batch
// of roofed links. Each field of a basin is an array of its own.
import { columnBeyond, edgeColumn, NONE, strideBeyond, TILE, TILE_COLUMNS } from './grid';
import { LANES, WORD } from './lanes';
import { address, get, set } from './memory';

/** Cells in a row: a tile's columns, and a whole vector for the halo, which keeps rows aligned. */
export const ROW = TILE + LANES;
/** The cells of a tile and its halo. */
export const TILE_CELLS = ROW * (TILE + 2);
/** Roofed links are computed this many at a time. */
export const BATCH = 64;
const FIELD_BYTES = (TILE_CELLS + 2 * BATCH) * WORD;

export const SPAN = memory.data(FIELD_BYTES, 16);
export const WATER = memory.data(FIELD_BYTES, 16);
export const HEAD = memory.data(FIELD_BYTES, 16);
export const REST = memory.data(FIELD_BYTES, 16);
export const STATUS = memory.data(FIELD_BYTES, 16);

/** The cell of a tile's column, which is counted from the tile's first. */
export function cellOf(column: i32): i32 {
  return ((column >> 5) + 1) * ROW + (column & 31) + LANES;
}

/** The step from a cell to the next along an axis. */
export function cellStep(axis: i32): i32 {
  return axis ? ROW : 1;
}

/** Copies a word for each column of a tile into a field. */
export function copyTile(field: usize, array: usize, tile: i32): void {
  for (let row = 0; row < TILE_COLUMNS; row += TILE) {
    const from = address(array, tile * TILE_COLUMNS + row);
    const to = address(field, cellOf(row));
    for (let at: usize = 0; at < <usize>(TILE * WORD); at += 2 * LANES * WORD) {
      v128.store(to + at, v128.load(from + at));
      v128.store(to + at, v128.load(from + at, LANES * WORD), LANES * WORD);
    }
  }
}

/** Fills one side of the halo from evenly spaced words that start at `first`. At a wall, fills it with `wall`. */
export function copyHalo(field: usize, array: usize, tile: i32, direction: i32, first: i32, wall: i32): void {
  const axis = direction & 1;
  const cell = cellOf(edgeColumn(direction)) + (direction < 2 ? cellStep(axis) : -cellStep(axis));
  const along = cellStep(1 - axis);
  const stride = strideBeyond(tile, direction);
  if (first === NONE) for (let i = 0; i < TILE; i++) set(field, cell + i * along, wall);
  else for (let i = 0; i < TILE; i++) set(field, cell + i * along, get(array, first + i * stride));
}

/** Copies a tile, and its halo in each direction below `directions`. */
export function copyTileAndHalo(field: usize, array: usize, tile: i32, directions: i32, wall: i32): void {
  copyTile(field, array, tile);
  for (let direction = 0; direction < directions; direction++)
    copyHalo(field, array, tile, direction, columnBeyond(tile, direction), wall);
}
