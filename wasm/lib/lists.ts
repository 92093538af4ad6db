// Flat lists of what lies under a tile's roofs. To follow the chains in each pass would mispredict a branch at every
// column. A tile is listed when it is first stepped, and again after `SimdWater` has cleared the index.
import { INDEX_WORDS } from '../../packages/shared/src/water/simd/constants';
import { draft, listIndex, lists, next, setMainOutlets, status } from '../state';
import { hasSeam, NONE, TILE, TILE_COLUMNS, tileFrom } from './grid';
import { choose, LANES, splat, WORD } from './lanes';
import { address, clear, gather, get, getFour, set, setFour } from './memory';
import { linksBelow, ownLinks, skyLinksOf } from './sides';
import { END, firstSkyLink, hasRoofs } from './slots';

/** Lists 0 and 1 have the roofed links that a tile owns along each axis. An entry is the link and its column. */
export const LINK_BYTES = 2 * WORD;

/**
 * These have the sky basins with a roofed link, and the roofed basins. An entry is the basin, its column, the most
 * roofed links that any of its sides has, and the first of them on each side.
 */
export const SKY_BASINS = 2;
export const ROOFED_BASINS = 3;
export const BASIN_BYTES = 7 * WORD;

/** A tile's words in the index: the address of each list, and that of the end. The index begins with the bytes in use. */
function indexOf(tile: i32): usize {
  return address(listIndex, (1 + tile) * INDEX_WORDS);
}

export function startOfList(tile: i32, list: i32): usize {
  return usize(get(indexOf(tile), list));
}

export function endOfList(tile: i32, list: i32): usize {
  return startOfList(tile, list + 1);
}

export function slotOf(entry: usize): i32 {
  return get(entry, 0);
}

export function columnOf(entry: usize): i32 {
  return get(entry, 1);
}

export function linksPerSideOf(entry: usize): i32 {
  return get(entry, 2);
}

export function firstLinksOf(entry: usize): v128 {
  return getFour(entry, 3);
}

/** Lists a tile unless that is done. It also gives each basin the status and outlets that no step will change. */
// @noinline
export function listTile(tile: i32): void {
  const index = indexOf(tile);
  if (get(index, 0) !== 0) return;
  clear(address(status, tile * TILE_COLUMNS), TILE_COLUMNS);
  if (isNearRoofOrSeam(tile))
    for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++)
      setMainOutlets(column, skyLinksOf(column));
  let end = draft;
  for (let list = 0; list <= ROOFED_BASINS; list++) {
    set(index, list, i32(end - draft));
    if (hasRoofs(tile)) end = list < SKY_BASINS ? listLinks(end, tile, list) : listBasins(end, tile, list);
  }
  const bytes = end - draft;
  set(index, ROOFED_BASINS + 1, i32(bytes));
  const start = lists + atomic.add<u32>(listIndex, u32(bytes));
  memory.copy(start, draft, bytes);
  for (let list = 0; list <= ROOFED_BASINS + 1; list++) set(index, list, get(index, list) + i32(start));
}

function isNearRoofOrSeam(tile: i32): bool {
  for (let i = 0; i < 9; i++) {
    const other = tileFrom(tile, (i % 3) - 1, i / 3 - 1);
    if (hasRoofs(other) || hasSeam(other)) return true;
  }
  return false;
}

/** Returns a bit for each of 32 slots, set if its chain goes on. */
function chainsFrom(first: i32): i32 {
  let ends = 0;
  for (let i = 0; i < TILE; i += LANES)
    ends |= i32x4.bitmask(i32x4.eq(getFour(next, first + i), splat(END))) << i;
  return ~ends;
}

/** These write entries from an address on, and return the address after them. */
function listLinks(entry: usize, tile: i32, axis: i32): usize {
  for (let row = tile * TILE_COLUMNS; row < (tile + 1) * TILE_COLUMNS; row += TILE) {
    for (let chains = chainsFrom(firstSkyLink(0, axis) + row); chains !== 0; chains &= chains - 1) {
      const column = row + ctz(chains);
      for (let link = get(next, firstSkyLink(0, axis) + column); link !== END; link = get(next, link)) {
        set(entry, 0, link);
        set(entry, 1, column);
        entry += LINK_BYTES;
      }
    }
  }
  return entry;
}

function listBasins(entry: usize, tile: i32, list: i32): usize {
  for (let row = tile * TILE_COLUMNS; row < (tile + 1) * TILE_COLUMNS; row += TILE) {
    for (let columns = list === SKY_BASINS ? -1 : chainsFrom(row); columns !== 0; columns &= columns - 1) {
      const column = row + ctz(columns);
      let cursors = gather(next, skyLinksOf(column));
      if (list === SKY_BASINS) {
        if (v128.any_true(cursors) && hasAny(ownLinks(cursors, column)))
          entry = listBasin(entry, column, column, cursors);
        continue;
      }
      for (let above = column, basin = get(next, column); basin !== END; basin = get(next, basin)) {
        cursors = pastLinksOf(cursors, above);
        setMainOutlets(basin, ownLinks(cursors, basin));
        entry = listBasin(entry, basin, column, cursors);
        above = basin;
      }
    }
  }
  return entry;
}

/** `cursors` has the first roofed link of each side that belongs to no basin above this one. */
function listBasin(entry: usize, basin: i32, column: i32, cursors: v128): usize {
  const firstLinks = ownLinks(cursors, basin);
  let count = 0;
  for (let links = firstLinks; hasAny(links); links = linksBelow(links, basin)) count++;
  set(entry, 0, basin);
  set(entry, 1, column);
  set(entry, 2, count);
  setFour(entry, 3, firstLinks);
  return entry + BASIN_BYTES;
}

/** Moves down the chain of each side, past the links of a basin. */
function pastLinksOf(cursors: v128, basin: i32): v128 {
  for (let links = ownLinks(cursors, basin); hasAny(links); links = ownLinks(cursors, basin))
    cursors = choose(i32x4.eq(links, splat(NONE)), cursors, gather(next, links));
  return cursors;
}

function hasAny(links: v128): bool {
  return v128.any_true(v128.not(links));
}
