// The arrays that a step reads and writes. `SimdWater` lays them out.
// Twin: packages/shared/src/water/step/state.ts.
import { setEdges, TILE_COLUMNS } from './lib/grid';
import { address, set } from './lib/memory';

/** These five arrays have a word for each slot. */
export let state: usize;
export let crossed: usize;
export let shape: usize;
export let next: usize;
/** What pass 1 finds for each basin: its number of wet links, plus the two flags below. */
export let status: usize;
export const IS_TIGHT = 1 << 16;
export const WAS_TIGHT = 1 << 17;

/** E, the rest level of each column. */
export let rest: usize;
/** Space for the longest list that `listBelow` can make of a tile. */
export let list: usize;
export let tileCount: i32;

/** The first address that the kernels do not use themselves. */
export function firstFree(): usize {
  return __heap_base;
}

/** Tells the kernels where the arrays are. Those for slots follow one another, with `capacity` words each. */
export function setLayout(
  tiles: i32,
  edgesAt: usize,
  restAt: usize,
  listAt: usize,
  slotsAt: usize,
  capacity: i32,
): void {
  tileCount = tiles;
  setEdges(edgesAt);
  rest = restAt;
  list = listAt;
  state = slotsAt;
  crossed = address(state, capacity);
  shape = address(crossed, capacity);
  next = address(shape, capacity);
  status = address(next, capacity);
}

/** The slot of a tile, which follows those of the sky basins and sky links. */
export function tileSlot(tile: i32): i32 {
  return 3 * tileCount * TILE_COLUMNS + tile;
}

/** Records that a tile has changed, which keeps it and its neighbours awake for the next tick. */
export function markDirty(tile: i32): void {
  set(state, tileSlot(tile), 1);
}
