// The arrays that a step reads and writes. packages/shared/src/water/simd/memory.ts lays them out.
// Twin: packages/shared/src/water/step/state.ts.
import { RESULT_WORDS } from '../packages/shared/src/water/simd/constants';
import { setGrid, TILE_COLUMNS } from './lib/grid';
import { address, set } from './lib/memory';

/** These eight arrays have a word for each slot. Each also has a 0 before its first, so NONE reads as a still link. */
export let state: usize;
/** V_to for a link, and for a basin the water that it had before this tick. */
export let crossed: usize;
export let shape: usize;
export let next: usize;
export let sand: usize;
/** The sand that is on its way into a basin. */
export let gains: usize;
/** A basin's span without its sand. It is filled in only once sand moves. */
export let firm: usize;
/** The next velocity for a link. For a basin, its number of wet links plus the flags below. */
export let status: usize;
export const IS_TIGHT = 1 << 16;
export const WAS_TIGHT = 1 << 17;
/** One of the basin's roofed links moves, so the link that stands for each of its sides is in `outlets`. */
export const HAS_OUTLETS = 1 << 18;
/** The column lies along a seam. */
export const IS_ON_SEAM = 1 << 19;

/** These have a word for each column: its rest level, its Coriolis turn, and what `measureSpeeds` found. */
export let rest: usize;
export let coriolis: usize;
export let speeds: usize;
let outlets: usize;
/** The words that `loadParameters` reads. */
export let parameters: usize;
let results: usize;
/** What `lib/lists.ts` keeps. Each instance has its own draft, with room for the longest lists of one tile. */
export let draft: usize;
export let listIndex: usize;
export let lists: usize;
export let columnCount: i32;
export let firstPair: i32;

/** Tells the kernels where the arrays are. Those for slots follow one another, `stride` words apart. */
export function setLayout(
  tilesX: i32,
  tiles: i32,
  stride: i32,
  draftAt: usize,
  edgesAt: usize,
  parametersAt: usize,
  resultsAt: usize,
  listIndexAt: usize,
  listsAt: usize,
  columnsAt: usize,
  slotsAt: usize,
): void {
  columnCount = tiles * TILE_COLUMNS;
  firstPair = tileSlot(tiles);
  setGrid(edgesAt, tilesX, tiles);
  rest = columnsAt;
  coriolis = address(rest, columnCount);
  speeds = address(coriolis, columnCount);
  draft = draftAt;
  listIndex = listIndexAt;
  lists = listsAt;
  parameters = parametersAt;
  results = resultsAt;
  state = slotsAt;
  crossed = address(state, stride);
  shape = address(crossed, stride);
  next = address(shape, stride);
  status = address(next, stride);
  sand = address(status, stride);
  gains = address(sand, stride);
  firm = address(gains, stride);
  outlets = address(firm, stride);
}

/** Leaves a word of a tile for `SimdWater` to read after the pass. */
export function setResult(tile: i32, index: i32, value: i32): void {
  set(results, tile * RESULT_WORDS + index, value);
}

/** The four words of a basin's outlets, one for each direction. */
export function outletsOf(basin: i32): usize {
  return address(outlets, 4 * select(basin, columnCount + ((basin - firstPair) >> 1), basin < firstPair));
}

/** The slot of a tile, which follows those of the sky basins and sky links. */
export function tileSlot(tile: i32): i32 {
  return 3 * columnCount + tile;
}

/** Records that a tile has changed, which keeps it and the tiles around it awake for the next tick. */
export function markDirty(tile: i32): void {
  set(state, tileSlot(tile), 1);
}
