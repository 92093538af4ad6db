// Scratch copies of a tile and its halo, the ring of columns around it, so that the neighbours of four columns are
// one plain load. Each copy is a field, with a cell for each column.
import { TILE, TILE_COLUMNS, tileFrom } from './grid';
import { LANES, WORD } from './lanes';
import { address, get, getFour, set, setFour } from './memory';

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

function copyRow(to: usize, from: usize): void {
  for (let i = 0; i < TILE; i += 4 * LANES) {
    setFour(to, i, getFour(from, i));
    setFour(to, i + LANES, getFour(from, i + LANES));
    setFour(to, i + 2 * LANES, getFour(from, i + 2 * LANES));
    setFour(to, i + 3 * LANES, getFour(from, i + 3 * LANES));
  }
}

/** Chooses the tile that `copyBlock` copies. */
export function centreBlock(tile: i32): void {
  for (let i = 0; i < 9; i++) set(BLOCK, i, tileFrom(tile, (i % 3) - 1, i / 3 - 1) * TILE_COLUMNS);
}

/**
 * Copies that tile and its whole halo, as though the world's opposite edges were joined. At a wall the halo gets the
 * links of the opposite wall, which are as still as those it lacks. At a seam the halo is wrong.
 */
export function copyBlock(field: usize, array: usize): void {
  for (let z = -1; z <= TILE; z++) {
    const tiles = address(BLOCK, 3 * ((z >> 5) + 1));
    const from = address(array, (z & (TILE - 1)) * TILE);
    const to = address(field, cellOf(z * TILE));
    set(to, -1, get(from, get(tiles, 0) + TILE - 1));
    copyRow(to, address(from, get(tiles, 1)));
    set(to, TILE, get(from, get(tiles, 2)));
  }
}
