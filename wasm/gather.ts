// Pass 1 for the roofed links, and for the sky links that those or a seam touch. They are gathered into batches.
import {
  BASINS,
  BATCH,
  COLUMNS,
  DEPTH,
  ENDS_A,
  FACINGS,
  FLOOR,
  LINKS,
  PUSHING_HEAD,
  REST,
  STATUS,
  TURN,
} from './batch';
import { hasRestLevels, hasTurns, underFilm } from './coefficients';
import { unpackEnds } from './ends';
import { beside, columnBeyond, directionBeyond, hasSeam, NONE, TILE, TILE_COLUMNS, tileOf } from './lib/grid';
import { cellOf, cellStep, copyBlock } from './lib/halo';
import { LANES, max4, splat, WORD } from './lib/lanes';
import { columnOf, endOfList, LINK_BYTES, slotOf, startOfList } from './lib/lists';
import { address, gather, get, getFour, set, setFour } from './lib/memory';
import { firstSkyLink, hasRoofs } from './lib/slots';
import { nextGathered, setGroup } from './link';
import { isNearRim, isOnRim } from './rim';
import { coriolis, crossed, HAS_ROOFED_OUTLET, markDirty, rest, shape, state, status } from './state';
import { gatherStencils } from './stencil';

const RESULTS = memory.data(BATCH * WORD, 16);

/** Whether a roof or a seam may touch the links that a tile owns. */
export function mayGather(tile: i32): bool {
  for (let axis = 0; axis < 2; axis++)
    if (columnBeyond(tile, axis) !== NONE && hasRoofs(tileOf(columnBeyond(tile, axis)))) return true;
  return hasRoofs(tile) || hasSeam(tile);
}

/** Replaces what `accelerateOpenLinks` gave those links. `centreBlock` has chosen the tile. */
// @noinline
export function accelerateGatheredLinks(tile: i32): void {
  copyBlock(STATUS, status);
  const nearRim = isNearRim(tile);
  let count = 0;
  for (let axis = 0; axis < 2; axis++) {
    for (let row = 0; row < TILE_COLUMNS; row += TILE) {
      for (let touched = touchedSkyLinks(row, axis); touched !== 0; touched &= touched - 1) {
        const column = tile * TILE_COLUMNS + row + ctz(touched);
        const neighbour = beside(column, axis);
        if (neighbour === NONE) continue;
        count = gatherLink(count, firstSkyLink(0, axis) + column, column, axis, column, neighbour, nearRim);
      }
    }
    for (let entry = startOfList(tile, axis), end = endOfList(tile, axis); entry < end; entry += LINK_BYTES) {
      const link = slotOf(entry);
      count = gatherLink(count, link, columnOf(entry), axis, get(shape, link), get(shape, link + 1), nearRim);
    }
  }
  if (count > 0) accelerateBatch(count);
}

/**
 * Returns a bit for each sky link of a row, set if an end has a flag or more than four wet links. The outlet on the
 * link's own side is no part of its stencil.
 */
function touchedSkyLinks(row: i32, axis: i32): i32 {
  let touched = 0;
  for (let x = 0; x < TILE; x += LANES) {
    const cell = cellOf(row) + x;
    const statuses = max4(
      v128.andnot(getFour(STATUS, cell), splat(HAS_ROOFED_OUTLET << axis)),
      v128.andnot(getFour(STATUS, cell + cellStep(axis)), splat(HAS_ROOFED_OUTLET << (axis + 2))),
    );
    touched |= i32x4.bitmask(i32x4.gt_s(statuses, splat(4))) << x;
  }
  return touched;
}

/** Stops a link, and adds it to a batch of `count` links if it may have water. Returns the batch's new count. */
function gatherLink(count: i32, link: i32, column: i32, axis: i32, a: i32, b: i32, nearRim: bool): i32 {
  set(state, link, 0);
  set(LINKS, count, link);
  set(COLUMNS, count, column);
  set(FACINGS, count, axis);
  set(BASINS, count, a);
  set(address(BASINS, BATCH), count, b);
  count += i32(u32(get(state, a) | get(state, b)) > u32(i32x4.extract_lane(underFilm, 0))) | i32(nearRim);
  if (count < BATCH) return count;
  accelerateBatch(count);
  return 0;
}

// @noinline
function accelerateBatch(count: i32): void {
  const tile = tileOf(get(COLUMNS, 0));
  for (let i = 0; i < count; i++) {
    const column = get(COLUMNS, i);
    const axis = get(FACINGS, i);
    const onward = directionBeyond(column, axis);
    set(address(COLUMNS, BATCH), i, beside(column, axis));
    set(address(FACINGS, BATCH), i, onward);
  }
  gatherEnds(0, count, tile);
  gatherEnds(BATCH, BATCH + count, tile);
  gatherStencils(count);
  for (let i = 0; i < count; i += LANES) {
    setGroup(i, ENDS_A + i, i);
    if (hasTurns) setFour(TURN, ENDS_A + i, gather(coriolis, getFour(COLUMNS, i)));
  }
  nextGathered(count, RESULTS);
  let moving = 0;
  for (let i = 0; i < count; i++) {
    const velocity = get(RESULTS, i);
    set(state, get(LINKS, i), velocity);
    moving |= velocity;
  }
  if (moving !== 0) markDirty(tile);
}

// @noinline
function gatherEnds(from: i32, to: i32, tile: i32): void {
  for (let end = from; end < to; end += LANES) {
    const basins = getFour(BASINS, end);
    setFour(address(FLOOR, ENDS_A), end, gather(shape, basins));
    setFour(address(DEPTH, ENDS_A), end, gather(state, basins));
    setFour(address(PUSHING_HEAD, ENDS_A), end, gather(crossed, basins));
    setFour(address(STATUS, ENDS_A), end, gather(status, basins));
    if (hasRestLevels) setFour(address(REST, ENDS_A), end, gather(rest, getFour(COLUMNS, end)));
  }
  if (isNearRim(tile)) {
    for (let end = from; end < to; end++)
      if (isOnRim(get(COLUMNS, end))) set(DEPTH, ENDS_A + end, get(PUSHING_HEAD, ENDS_A + end));
  }
  unpackEnds(ENDS_A + from, ENDS_A + to, false);
}
