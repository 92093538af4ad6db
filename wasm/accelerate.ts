// Pass 1: h_to across each link, and from it the link's next velocity.
// Twin: packages/shared/src/water/step/accelerate.ts.
//
// All sky links go first, as though the world were open and flat. Then the roofed links, and the sky links that those
// or a seam touch, are gathered one by one.
import { boundedFour, headsOf } from './basin';
import {
  BATCH,
  CEILING,
  CELL,
  DEPTH,
  ENDS_A,
  ENDS_B,
  FLOOR,
  FRICTION,
  HEAD,
  PUSHING_HEAD,
  REST,
  STATUS,
  TARGET,
  TURN,
} from './batch';
import { film, deep, frictionsOf, maxLead } from './coefficients';
import { append, chainAt, listBelow, slotAt } from './lib/chains';
import { beside, columnBeyond, edgeColumn, edgeStride, NONE, TILE, TILE_COLUMNS } from './lib/grid';
import { cellOf, cellStep, centreBlock, copyBlock, TILE_CELLS } from './lib/halo';
import { add, clamp, LANES, max4, min4, shiftTowardZero, splat, sub, WORD } from './lib/lanes';
import { address, get, getFour, set, setFour } from './lib/memory';
import { ceilingsOf, firstSkyLink, floorsOf, hasRoofs, isSkyLink, kindsOf } from './lib/slots';
import { areWet, nextVelocities } from './link';
import { copyRim, isNearRim, isOnRim } from './rim';
import { coriolis, crossed, markDirty, rest, shape, state, status } from './state';
import { copySkyLinks, readOpenStencil, readStencil } from './stencil';

/** The slots of the gathered links, and their next velocities. */
const LINKS = memory.data(BATCH * WORD, 16);
const RESULTS = memory.data(BATCH * WORD, 16);
let gathered = 0;
let nearRim: bool = false;

/** Writes the next velocities of a tile's links to `status`. The water of every tile must have moved by now. */
export function accelerate(tile: i32): void {
  centreBlock(tile);
  copyBlock(FLOOR, shape);
  copyBlock(HEAD, state);
  copyBlock(PUSHING_HEAD, crossed);
  copyBlock(REST, rest);
  copyBlock(STATUS, status);
  copySkyLinks();
  nearRim = isNearRim(tile);
  if (nearRim) copyRim(HEAD, PUSHING_HEAD, tile);
  unpackEnds(0, TILE_CELLS, true);
  accelerateOpenLinks(tile, 0);
  accelerateOpenLinks(tile, 1);
  gatherLinks(tile, 0);
  gatherLinks(tile, 1);
  flush();
}

/** Works out the fields of some ends. FLOOR holds their spans, HEAD their water, and PUSHING_HEAD the water before. */
function unpackEnds(from: i32, to: i32, isOpen: bool): void {
  for (let cell = from; cell < to; cell += LANES) {
    const spans = getFour(FLOOR, cell);
    const waters = boundedFour(getFour(HEAD, cell));
    const heads = isOpen ? add(floorsOf(spans), waters) : headsOf(spans, waters);
    const before = getFour(PUSHING_HEAD, cell);
    const rise = isOpen ? sub(waters, boundedFour(before)) : sub(heads, headsOf(spans, before));
    setFour(FLOOR, cell, floorsOf(spans));
    if (!isOpen) setFour(CEILING, cell, ceilingsOf(spans));
    setFour(FRICTION, cell, frictionsOf(kindsOf(spans)));
    setFour(DEPTH, cell, min4(waters, deep));
    setFour(HEAD, cell, heads);
    const lead = clamp(shiftTowardZero(rise, 1), i32x4.neg(maxLead), maxLead);
    setFour(PUSHING_HEAD, cell, add(heads, lead));
  }
}

function accelerateOpenLinks(tile: i32, axis: i32): void {
  const after = address(status, firstSkyLink(tile, axis));
  for (let i = 0; i < TILE_COLUMNS;) {
    let count = 0;
    for (; i < TILE_COLUMNS && count < BATCH; i += LANES) {
      const cell = cellOf(i);
      setFour(after, i, splat(0));
      if (!v128.any_true(areWet(cell, cell + cellStep(axis)))) continue;
      readOpenStencil(count, cell, axis);
      setFour(TURN, count, getFour(coriolis, tile * TILE_COLUMNS + i));
      set(CELL, count, cell);
      set(TARGET, count, i32(address(after, i)));
      count += LANES;
    }
    nextVelocities(count, cellStep(axis), true);
  }
  if (columnBeyond(tile, axis) !== NONE) return;
  for (let i = 0; i < TILE; i++) set(after, edgeColumn(axis) + i * edgeStride(axis), 0);
}

function gatherLinks(tile: i32, axis: i32): void {
  const first = firstSkyLink(tile, axis);
  let length = hasRoofs(tile) ? listBelow(first, TILE_COLUMNS, 1) : 0;
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const statuses = max4(getFour(STATUS, cellOf(i)), getFour(STATUS, cellOf(i) + cellStep(axis)));
    for (let lanes = i32x4.bitmask(i32x4.gt_s(statuses, splat(4))); lanes !== 0; lanes &= lanes - 1)
      length = append(length, first + i + ctz(lanes), i + ctz(lanes));
  }
  for (let entry = 0; entry < length; entry++) {
    const link = slotAt(entry);
    const column = tile * TILE_COLUMNS + chainAt(entry);
    const neighbour = beside(column, axis);
    if (neighbour === NONE) continue;
    const isSky = isSkyLink(link);
    gather(
      link,
      column,
      axis,
      select(column, get(shape, link), isSky),
      neighbour,
      select(neighbour, get(shape, link + 1), isSky),
    );
  }
}

function gather(link: i32, columnA: i32, axis: i32, a: i32, columnB: i32, b: i32): void {
  set(status, link, 0);
  if (!nearRim && u32(get(state, a) | get(state, b)) < u32(i32x4.extract_lane(film, 0))) return;
  copyEnd(ENDS_A + gathered, columnA, a);
  copyEnd(ENDS_B + gathered, columnB, b);
  readStencil(gathered, link, columnA, axis, a, columnB, b);
  set(TURN, gathered, get(coriolis, columnA));
  set(LINKS, gathered, link);
  if (++gathered === BATCH) flush();
}

function copyEnd(cell: i32, column: i32, basin: i32): void {
  set(FLOOR, cell, get(shape, basin));
  set(HEAD, cell, get(nearRim && isOnRim(column) ? crossed : state, basin));
  set(PUSHING_HEAD, cell, get(crossed, basin));
  set(REST, cell, get(rest, column));
  set(STATUS, cell, get(status, basin));
}

/** Computes the links that have been gathered. */
function flush(): void {
  unpackEnds(ENDS_A, ENDS_A + gathered, false);
  unpackEnds(ENDS_B, ENDS_B + gathered, false);
  for (let i = 0; i < gathered; i += LANES) {
    set(CELL, i, ENDS_A + i);
    set(TARGET, i, i32(address(RESULTS, i)));
  }
  nextVelocities(gathered, ENDS_B - ENDS_A, false);
  for (let i = 0; i < gathered; i++) set(status, get(LINKS, i), get(RESULTS, i));
  gathered = 0;
}

/** Makes those the velocities. A link that moves keeps its tile awake. */
export function commitVelocities(tile: i32): void {
  let moving = splat(0);
  for (let axis = 0; axis < 2; axis++) {
    const first = firstSkyLink(tile, axis);
    for (let link = first; link < first + TILE_COLUMNS; link += LANES) {
      moving = v128.or(moving, v128.or(getFour(state, link), getFour(status, link)));
      setFour(state, link, getFour(status, link));
    }
    for (let entry = hasRoofs(tile) ? listBelow(first, TILE_COLUMNS, 1) - 1 : -1; entry >= 0; entry--) {
      const link = slotAt(entry);
      moving = v128.or(moving, splat(get(state, link) | get(status, link)));
      set(state, link, get(status, link));
    }
  }
  if (v128.any_true(moving)) markDirty(tile);
}
