// A tray holds copies of basins side by side, so that the two ends of four links are two plain loads.
//
// Its first cells are a tile with a border of its neighbours' columns. The rest take the ends of roofed links.
import { PRESSURE } from '../../packages/shared/src/water/step/link';
import { ONE } from '../../packages/shared/src/water/units';
import { add, all, LANES, most, sub, WORD } from './lanes';
import { address, columnBeyond, get, NONE, set, strideBeyond, TILE, TILE_COLUMNS } from '../state';

export const ROW = TILE + LANES;
/** The cells of a tile and its border. */
export const TILE_CELLS = ROW * (TILE + 2);
/** Roofed links are worked out this many at a time. */
export const BATCH = 64;
const FIELD_BYTES = (TILE_CELLS + 2 * BATCH) * WORD;

export const SPAN = memory.data(FIELD_BYTES, 16);
export const WATER = memory.data(FIELD_BYTES, 16);
export const HEAD = memory.data(FIELD_BYTES, 16);
export const REST = memory.data(FIELD_BYTES, 16);
export const TRAITS = memory.data(FIELD_BYTES, 16);

/** The cell of a tile's column, which is counted from the tile's first. */
export function cellOf(column: i32): i32 {
  return ((column >> 5) + 1) * ROW + (column & 31) + LANES;
}

/** From a cell to the next along an axis. */
export function cellStep(axis: i32): i32 {
  return axis ? ROW : 1;
}

export function read(field: usize, cell: i32): v128 {
  return v128.load(address(field, cell));
}

export function floorsOf(spans: v128): v128 {
  return i32x4.shl(spans, 16);
}

export function ceilingsOf(spans: v128): v128 {
  return v128.and(spans, all(-ONE));
}

/** Copies a word for each column of a tile. */
export function lay(field: usize, array: usize, tile: i32): void {
  for (let row = 0; row < TILE_COLUMNS; row += TILE) {
    const from = address(array, tile * TILE_COLUMNS + row);
    const to = address(field, cellOf(row));
    for (let at: usize = 0; at < <usize>(TILE * WORD); at += 2 * LANES * WORD) {
      v128.store(to + at, v128.load(from + at));
      v128.store(to + at, v128.load(from + at, LANES * WORD), LANES * WORD);
    }
  }
}

/** The first of a tile's own columns along one of its edges. */
export function edgeColumn(direction: i32): i32 {
  return direction === 0 ? TILE - 1 : direction === 1 ? TILE_COLUMNS - TILE : 0;
}

/** From one of those to the next. */
export function edgeStride(direction: i32): i32 {
  return direction & 1 ? 1 : TILE;
}

/** Fills the border on one side from evenly spaced words. A wall's side is filled with a constant. */
export function layBorder(
  field: usize,
  array: usize,
  tile: i32,
  direction: i32,
  first: i32,
  wall: i32,
): void {
  const axis = direction & 1;
  const cell = cellOf(edgeColumn(direction)) + (direction < 2 ? cellStep(axis) : -cellStep(axis));
  const along = cellStep(1 - axis);
  const stride = strideBeyond(tile, direction);
  if (first === NONE) for (let i = 0; i < TILE; i++) set(field, cell + i * along, wall);
  else for (let i = 0; i < TILE; i++) set(field, cell + i * along, get(array, first + i * stride));
}

/** Copies a tile, and its neighbours in the first so many directions. */
export function layWithBorders(field: usize, array: usize, tile: i32, directions: i32, wall: i32): void {
  lay(field, array, tile);
  for (let direction = 0; direction < directions; direction++)
    layBorder(field, array, tile, direction, columnBeyond(tile, direction), wall);
}

export function headsOf(spans: v128, waters: v128): v128 {
  const floors = floorsOf(spans);
  const excess = most(all(0), sub(waters, sub(ceilingsOf(spans), floors)));
  return add(add(floors, waters), sub(i32x4.shl(excess, ctz(PRESSURE)), excess));
}

/** Works out the heads of some cells from their spans and water. */
export function findHeads(from: i32, to: i32): void {
  for (let cell = from; cell < to; cell += LANES)
    v128.store(address(HEAD, cell), headsOf(read(SPAN, cell), read(WATER, cell)));
}
