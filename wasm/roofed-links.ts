// Pass 2, for the links with a roofed basin at either end. Twin: packages/shared/src/water/step/roofed-links.ts.
import { copyEnd, fillHeads } from './basin';
import { chainAt, listBelow, slotAt } from './lib/chains';
import { leadsInside, linkBeyond, NONE, strideBeyond, TILE, TILE_COLUMNS } from './lib/grid';
import { BATCH, cellOf, cellStep, REST, TILE_CELLS } from './lib/halo';
import { LANES, WORD } from './lib/lanes';
import { address, get, increase, set } from './lib/memory';
import { firstSkyLink, hasRoofs } from './lib/slots';
import { transfer } from './link';
import { crossed, markDirty, shape, state } from './state';

/** The first scratch cells for the two ends of a batch of links. */
const ENDS_A = TILE_CELLS;
const ENDS_B = TILE_CELLS + BATCH;
const FLOWS = memory.data(BATCH * WORD, 16);
const CROSSED = memory.data(BATCH * WORD, 16);

/** Must follow `transferSkyLinks` for the same tile, which leaves the rest levels in the scratch copy. */
export function transferRoofedLinks(tile: i32): void {
  for (let axis = 0; axis < 2 && hasRoofs(tile); axis++) transferAlong(tile, axis);
}

function transferAlong(tile: i32, axis: i32): void {
  const length = listBelow(firstSkyLink(tile, axis), TILE_COLUMNS, 1);
  const step = cellStep(axis);
  let changed = 0;
  for (let first = 0; first < length; first += BATCH) {
    const count = min(BATCH, length - first);
    for (let i = 0; i < count; i++) {
      const link = slotAt(first + i);
      const cell = cellOf(chainAt(first + i));
      copyEnd(ENDS_A + i, get(shape, link), get(REST, cell));
      copyEnd(ENDS_B + i, get(shape, link + 1), get(REST, cell + step));
      set(FLOWS, i, get(state, link));
    }
    fillHeads(ENDS_A, ENDS_A + count);
    fillHeads(ENDS_B, ENDS_B + count);
    for (let i = 0; i < count; i += LANES)
      transfer(ENDS_A + i, ENDS_B + i, address(FLOWS, i), address(CROSSED, i));
    for (let i = 0; i < count; i++) {
      const link = slotAt(first + i);
      changed |= get(state, link) ^ get(FLOWS, i);
      set(state, link, get(FLOWS, i));
      set(crossed, link, get(CROSSED, i));
    }
  }
  if (changed !== 0) markDirty(tile);
}

export function moveRoofedWater(tile: i32): void {
  for (let axis = 0; axis < 2 && hasRoofs(tile); axis++) moveAlong(tile, axis);
}

function moveAlong(tile: i32, axis: i32): void {
  let moved = 0;
  for (let entry = listBelow(firstSkyLink(tile, axis), TILE_COLUMNS, 1) - 1; entry >= 0; entry--) {
    const link = slotAt(entry);
    const volume = get(crossed, link);
    increase(state, get(shape, link), -volume);
    increase(state, get(shape, link + 1), select(volume, 0, leadsInside(chainAt(entry), axis)));
    moved |= volume;
  }
  const inbound = linkBeyond(tile, axis + 2);
  const length = inbound === NONE ? 0 : listBelow(inbound, TILE, strideBeyond(tile, axis + 2));
  for (let entry = 0; entry < length; entry++) {
    const link = slotAt(entry);
    increase(state, get(shape, link + 1), get(crossed, link));
    moved |= get(crossed, link);
  }
  if (moved !== 0) markDirty(tile);
}
