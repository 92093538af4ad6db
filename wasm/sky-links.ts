// Pass 2: the flow and V_to of the links that a tile owns, and then the water of its basins. Twin: water/plain-water.ts.
import { SKY } from '../packages/shared/src/water/units';
import { chainAt, listBelow, slotAt } from './lib/chains';
import { add, all, LANES, sub, WORD } from './lib/lanes';
import { transfer } from './link';
import { leadsInside } from './prepare';
import {
  BATCH,
  cellOf,
  cellStep,
  edgeColumn,
  edgeStride,
  findHeads,
  lay,
  layBorder,
  layWithBorders,
  read,
  REST,
  ROW,
  SPAN,
  TILE_CELLS,
  TRAITS,
  WATER,
} from './lib/halo';
import {
  address,
  columnBeyond,
  crossed,
  firstLink,
  get,
  getFour,
  hasRoofs,
  increase,
  linkBeyond,
  NONE,
  rest,
  set,
  setFour,
  shape,
  state,
  stir,
  strideBeyond,
  TILE,
  TILE_COLUMNS,
  traits,
} from './state';

const ENDS_A = TILE_CELLS;
const ENDS_B = TILE_CELLS + BATCH;
const FLOWS = memory.data(BATCH * WORD, 16);
const CROSSED = memory.data(BATCH * WORD, 16);

/** As a padding column. */
const WALL_SPAN = SKY | (SKY << 16);

function transferInTheOpen(tile: i32, axis: i32): void {
  const flows = address(state, firstLink(tile, axis));
  const volumes = address(crossed, firstLink(tile, axis));
  const step = cellStep(axis);
  let changed = all(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    changed = v128.or(changed, transfer(cell, cell + step, address(flows, i), address(volumes, i)));
  }
  stir(tile, v128.any_true(changed));
  // Only a head that has overflowed can top a wall.
  for (let i = 0; i < TILE && columnBeyond(tile, axis) === NONE; i++) {
    set(flows, edgeColumn(axis) + i * edgeStride(axis), 0);
    set(volumes, edgeColumn(axis) + i * edgeStride(axis), 0);
  }
}

function layEnd(cell: i32, basin: i32, restLevel: i32): void {
  set(SPAN, cell, get(shape, basin));
  set(WATER, cell, get(state, basin));
  set(TRAITS, cell, get(traits, basin));
  set(REST, cell, restLevel);
}

function transferUnderRoofs(tile: i32, axis: i32): void {
  const length = listBelow(firstLink(tile, axis), TILE_COLUMNS, 1);
  const step = cellStep(axis);
  let changed = 0;
  for (let first = 0; first < length; first += BATCH) {
    const count = min(BATCH, length - first);
    for (let i = 0; i < count; i++) {
      const link = slotAt(first + i);
      const cell = cellOf(chainAt(first + i));
      layEnd(ENDS_A + i, get(shape, link), get(REST, cell));
      layEnd(ENDS_B + i, get(shape, link + 1), get(REST, cell + step));
      set(FLOWS, i, get(state, link));
    }
    findHeads(ENDS_A, ENDS_A + count);
    findHeads(ENDS_B, ENDS_B + count);
    for (let i = 0; i < count; i += LANES)
      transfer(ENDS_A + i, ENDS_B + i, address(FLOWS, i), address(CROSSED, i));
    for (let i = 0; i < count; i++) {
      const link = slotAt(first + i);
      changed |= get(state, link) ^ get(FLOWS, i);
      set(state, link, get(FLOWS, i));
      set(crossed, link, get(CROSSED, i));
    }
  }
  stir(tile, changed !== 0);
}

export function findTransfers(tile: i32): void {
  layWithBorders(SPAN, shape, tile, 2, WALL_SPAN);
  layWithBorders(WATER, state, tile, 2, 0);
  layWithBorders(REST, rest, tile, 2, 0);
  layWithBorders(TRAITS, traits, tile, 2, 0);
  findHeads(ROW, TILE_CELLS);
  for (let axis = 0; axis < 2; axis++) {
    transferInTheOpen(tile, axis);
    if (hasRoofs(tile)) transferUnderRoofs(tile, axis);
  }
}

function moveInTheOpen(tile: i32): void {
  // The tray is free again, and two of its fields take the V_to along x and along z.
  const ALONG_X = SPAN;
  const ALONG_Z = WATER;
  for (let axis = 0; axis < 2; axis++) {
    const field = axis ? ALONG_Z : ALONG_X;
    lay(field, address(crossed, firstLink(0, axis)), tile);
    layBorder(field, crossed, tile, axis + 2, linkBeyond(tile, axis + 2), 0);
  }
  const waters = address(state, tile * TILE_COLUMNS);
  let moved = all(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    const gain = add(
      sub(read(ALONG_X, cell - 1), read(ALONG_X, cell)),
      sub(read(ALONG_Z, cell - ROW), read(ALONG_Z, cell)),
    );
    setFour(waters, i, add(getFour(waters, i), gain));
    moved = v128.or(moved, gain);
  }
  stir(tile, v128.any_true(moved));
}

function moveUnderRoofs(tile: i32, axis: i32): void {
  let moved = 0;
  for (let entry = listBelow(firstLink(tile, axis), TILE_COLUMNS, 1) - 1; entry >= 0; entry--) {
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
  stir(tile, moved !== 0);
}

export function moveWater(tile: i32): void {
  moveInTheOpen(tile);
  for (let axis = 0; axis < 2 && hasRoofs(tile); axis++) moveUnderRoofs(tile, axis);
}
