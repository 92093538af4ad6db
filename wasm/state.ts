// Where a world lies in memory. `SimdWater` lays it out. Twins: water/slots.ts and world/grid.ts.
import { WORD } from './lib/lanes';

export const TILE = 32;
export const TILE_COLUMNS = TILE * TILE;
export const NONE = -1;
export const END = 0;

/** Addresses of arrays with a word for each slot. */
export let state: usize;
export let crossed: usize;
export let shape: usize;
export let next: usize;
/** From pass 1: a basin's wet links, and the flags below. */
export let traits: usize;
export const IS_TIGHT = 1 << 16;
export const WAS_TIGHT = 1 << 17;

/** A word for each column. */
export let rest: usize;
/** Room for a tile's longest list of chains. */
export let list: usize;
let edges: usize;
let tileCount: i32;

/** The first address that the kernels do not use themselves. */
export function firstFree(): usize {
  return __heap_base;
}

export function arrange(
  tiles: i32,
  edgesAt: usize,
  restAt: usize,
  listAt: usize,
  slotsAt: usize,
  room: i32,
): void {
  tileCount = tiles;
  edges = edgesAt;
  rest = restAt;
  list = listAt;
  state = slotsAt;
  crossed = address(state, room);
  shape = address(crossed, room);
  next = address(shape, room);
  traits = address(next, room);
}

export function address(array: usize, index: i32): usize {
  return array + <usize>index * WORD;
}

export function get(array: usize, index: i32): i32 {
  return load<i32>(address(array, index));
}

export function set(array: usize, index: i32, value: i32): void {
  store<i32>(address(array, index), value);
}

export function increase(array: usize, index: i32, by: i32): void {
  set(array, index, get(array, index) + by);
}

export function getFour(array: usize, index: i32): v128 {
  return v128.load(address(array, index));
}

export function setFour(array: usize, index: i32, values: v128): void {
  v128.store(address(array, index), values);
}

/** The sky link of a tile's first column. */
export function firstLink(tile: i32, axis: i32): i32 {
  return (tileCount * (1 + axis) + tile) * TILE_COLUMNS;
}

export function hasRoofs(tile: i32): bool {
  return get(shape, 3 * tileCount * TILE_COLUMNS + tile) !== 0;
}

export function stir(tile: i32, changed: bool): void {
  if (changed) set(state, 3 * tileCount * TILE_COLUMNS + tile, 1);
}

/** The first of the 32 columns beyond an edge of a tile, or NONE at a wall. */
export function columnBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 3);
}

/** The sky link to that column. */
export function linkBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 3 + 1);
}

/** From one of those columns, or links, to the next along the edge. */
export function strideBeyond(tile: i32, direction: i32): i32 {
  return get(edges, (tile * 4 + direction) * 3 + 2);
}
