// The arrays that a step reads and writes. packages/shared/src/water/simd/memory.ts lays them out.
// Twin: packages/shared/src/water/step/state.ts.
import { RESULT_WORDS } from '../packages/shared/src/water/simd/constants';
import { NONE, setGrid, TILE_COLUMNS } from './lib/grid';
import { add, min4, splat, sub } from './lib/lanes';
import { address, gather, get, set, setFour } from './lib/memory';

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
/** For a link, the velocity that the tick began with. For a basin, its number of wet links plus the flags below. */
export let status: usize;
export const IS_TIGHT = 1 << 16;
export const WAS_TIGHT = 1 << 17;
/** The column lies along a seam. */
export const IS_ON_SEAM = 1 << 18;
/** The first of four flags, one for each direction: a roofed link stands for that side of this sky basin. */
export const HAS_ROOFED_OUTLET = 1 << 19;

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

/** A basin has four words for its outlets. A pair of slots takes as many as a column. */
function outletsOf(basin: i32): usize {
  return address(outlets, 2 * (basin + min(basin, columnCount)));
}

/**
 * The link that stands for one side of a basin, or NONE. Only tiles near a roof or a seam keep these. They are stored
 * so that NONE is 0, which is right for a tile that has not been stepped: all its links are still.
 */
export function mainOutlet(basin: i32, direction: i32): i32 {
  return get(outletsOf(basin), direction) + NONE;
}

export function mainOutlets(basins: v128, directions: v128): v128 {
  const firsts = i32x4.shl(add(basins, min4(basins, splat(columnCount))), 1);
  return add(gather(outlets, add(firsts, directions)), splat(NONE));
}

export function setMainOutlets(basin: i32, links: v128): void {
  setFour(outletsOf(basin), 0, sub(links, splat(NONE)));
}

/** The slot of a tile, which follows those of the sky basins and sky links. */
export function tileSlot(tile: i32): i32 {
  return 3 * columnCount + tile;
}

/** Records that a tile has changed, which keeps it and the tiles around it awake for the next tick. */
export function markDirty(tile: i32): void {
  set(state, tileSlot(tile), 1);
}
