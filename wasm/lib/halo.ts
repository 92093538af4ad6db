// Scratch copies of a tile and its halo, the ring of columns around it, so that the neighbours of four columns are
// one plain load. Each copy is a field, with a cell for each column.
import { columnBeyond, edgeColumn, NONE, strideBeyond, TILE, TILE_COLUMNS, tileFrom } from './grid';
import { LANES, WORD } from './lanes';
import { address, get, set } from './memory';

/** Cells in a row: a tile's columns, and a whole vector for the halo, which keeps rows aligned. */
export const ROW = TILE + LANES;
/** The cells of a tile and its halo. */
export const TILE_CELLS = ROW * (TILE + 2) + LANES;
export const FIELD_BYTES = TILE_CELLS * WORD;

/** The first column of each of the nine tiles that `copyBlock` reads, row by row. */
const BLOCK = memory.data(9 * WORD);

/** The cell of a tile's column, which is counted from the tile's first. */
export function cellOf(column: i32): i32 {
  return column + (column >> 5) * LANES + (ROW + LANES);
}

/** The step from a cell to the next along an axis. */
export function cellStep(axis: i32): i32 {
  return axis ? ROW : 1;
}

function copyHalfRow(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
}

function copyRow(to: usize, from: usize): void {
  copyHalfRow(to, from);
  copyHalfRow(address(to, TILE / 2), address(from, TILE / 2));
}

/** Copies a word for each column of a tile into a field. */
export function copyTile(field: usize, array: usize, tile: i32): void {
  for (let row = 0; row < TILE_COLUMNS; row += TILE)
    copyRow(address(field, cellOf(row)), address(array, tile * TILE_COLUMNS + row));
}

/** Fills one side of the halo from evenly spaced words that start at `first`. At a wall, fills it with `wall`. */
export function copySide(field: usize, array: usize, tile: i32, direction: i32, first: i32, wall: i32): void {
  const axis = direction & 1;
  const to = address(field, cellOf(edgeColumn(direction)) + (1 - (direction & 2)) * cellStep(axis));
  const along = cellStep(1 - axis);
  const stride = strideBeyond(tile, direction);
  if (first === NONE) for (let i = 0; i < TILE; i++) set(to, i * along, wall);
  else for (let i = 0; i < TILE; i++) set(to, i * along, get(array, first + i * stride));
}

/** Copies a tile and its halo. It follows seams, and leaves out the corners. */
// @noinline
export function copyTileAndSides(field: usize, array: usize, tile: i32, wall: i32): void {
  copyTile(field, array, tile);
  for (let direction = 0; direction < 4; direction++)
    copySide(field, array, tile, direction, columnBeyond(tile, direction), wall);
}

/** Chooses the tile that `copyBlock` copies. */
export function centreBlock(tile: i32): void {
  for (let i = 0; i < 9; i++) set(BLOCK, i, tileFrom(tile, (i % 3) - 1, i / 3 - 1) * TILE_COLUMNS);
}

/**
 * Copies that tile and its whole halo, as though the world's opposite edges were joined. At a wall the halo gets the
 * links of the opposite wall, which are as still as those it lacks. At a seam the halo is wrong.
 */
// @noinline
export function copyBlock(field: usize, array: usize): void {
  copyRows(address(field, cellOf(-TILE)), address(array, TILE_COLUMNS - TILE), 0, 1);
  copyRows(address(field, cellOf(0)), array, 1, TILE);
  copyRows(address(field, cellOf(TILE_COLUMNS)), array, 2, 1);
}

/** Copies some rows from one of the block's three rows of tiles. */
function copyRows(to: usize, from: usize, tiles: i32, count: i32): void {
  const before = address(from, get(BLOCK, 3 * tiles) + TILE - 1);
  const middle = address(from, get(BLOCK, 3 * tiles + 1));
  const after = address(from, get(BLOCK, 3 * tiles + 2));
  for (let row = 0; row < count * TILE; row += TILE, to = address(to, ROW)) {
    set(to, -1, get(before, row));
    copyRow(to, address(middle, row));
    set(to, TILE, get(after, row));
  }
}
