// Pass 1: h_to across each link, and from it the link's next velocity.
// Twin: packages/shared/src/water/step/accelerate.ts.
//
// All sky links go first, as though the world were open and flat. Then the roofed links, and the sky links that those
// or a seam touch, are gathered one by one.
import { WALL_FLOOR } from '../packages/shared/src/water/units';
import { boundedFour, headsOf } from './basin';
import {
  BATCH,
  CEILING,
  DEPTH,
  ENDS_A,
  ENDS_B,
  FLOOR,
  FRICTION,
  GATHERED,
  HEAD,
  PUSHING_HEAD,
  REST,
  STATUS,
  TURN,
} from './batch';
import { deep, frictionsOf, maxLead, underFilm } from './coefficients';
import {
  beside,
  columnBeyond,
  edgeColumn,
  edgeStride,
  isSeam,
  NONE,
  TILE,
  TILE_COLUMNS,
  tileOf,
} from './lib/grid';
import { cellOf, cellStep, centreBlock, copyBlock, ROW, TILE_CELLS } from './lib/halo';
import { add, clamp, LANES, max4, min4, negated, shiftTowardZero, splat, sub, WORD } from './lib/lanes';
import { columnOf, endOfList, LINK_BYTES, slotOf, startOfList } from './lib/lists';
import { address, areZero, get, getFour, set, setFour } from './lib/memory';
import { ceilingsOf, firstSkyLink, floorsOf, hasRoofs, kindsOf } from './lib/slots';
import { nextVelocities } from './link';
import { copyRim, isNearRim, isOnRim } from './rim';
import { coriolis, crossed, markDirty, rest, shape, state, status } from './state';
import { copySkyLinks, readStencil } from './stencil';

/** The groups of four links that `nextVelocities` takes, for each axis and for the gathered links. */
const GROUPS = memory.data((2 * TILE_COLUMNS + BATCH) * WORD, 16);

/** For each gathered link: its slot, its axis, the columns and basins at its ends, and its next velocity. */
const LINKS = memory.data(BATCH * WORD, 16);
const AXES = memory.data(BATCH * WORD, 16);
const COLUMNS_A = memory.data(BATCH * WORD, 16);
const BASINS_A = memory.data(BATCH * WORD, 16);
const BASINS_B = memory.data(BATCH * WORD, 16);
const RESULTS = memory.data(BATCH * WORD, 16);

let nearRim: bool = false;
let hasTurn: bool = false;

/** Writes the next velocities of a tile's links to `status`. The water of every tile must have moved by now. */
export function accelerate(tile: i32): void {
  centreBlock(tile);
  nearRim = isNearRim(tile);
  hasTurn = !areZero(address(coriolis, tile * TILE_COLUMNS), TILE_COLUMNS);
  accelerateOpenLinks(tile);
  if (!mayGather(tile)) return;
  copyBlock(STATUS, status);
  let count = 0;
  for (let axis = 0; axis < 2; axis++)
    count = gatherRoofedLinks(tile, axis, gatherSkyLinks(tile, axis, count));
  accelerateGathered(count);
}

function groupsOf(layout: i32): usize {
  return address(GROUPS, layout * TILE_COLUMNS);
}

function accelerateOpenLinks(tile: i32): void {
  copyBlock(HEAD, state);
  copyBlock(PUSHING_HEAD, crossed);
  if (nearRim) copyRim(HEAD, PUSHING_HEAD, tile);
  const count = listWetGroups(tile);
  if (count === 0) return;
  copyBlock(FLOOR, shape);
  copyBlock(REST, rest);
  if (hasTurn) copyBlock(TURN, coriolis);
  copySkyLinks();
  unpackEnds(cellOf(0), TILE_CELLS, true);
  for (let first = 0; first < count; first += BATCH) {
    nextVelocities(address(groupsOf(0), first), min(BATCH, count - first), 0, hasTurn);
    nextVelocities(address(groupsOf(1), first), min(BATCH, count - first), 1, hasTurn);
  }
  stopAtWall(tile, 0);
  stopAtWall(tile, 1);
}

/** Stops a tile's sky links, and lists the groups of four columns whose links may have water. Returns their links. */
function listWetGroups(tile: i32): i32 {
  const alongX = address(status, firstSkyLink(tile, 0));
  const alongZ = address(status, firstSkyLink(tile, 1));
  let count = 0;
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    setFour(alongX, i, splat(0));
    setFour(alongZ, i, splat(0));
    setGroup(0, count, cell, address(alongX, i));
    setGroup(1, count, cell, address(alongZ, i));
    const waters = v128.or(getFour(HEAD, cell), v128.or(getFour(HEAD, cell + 1), getFour(HEAD, cell + ROW)));
    count += LANES * i32(v128.any_true(i32x4.gt_s(boundedFour(waters), underFilm)));
  }
  return count;
}

function setGroup(layout: i32, i: i32, cell: i32, target: usize): void {
  set(groupsOf(layout), i, cell);
  set(address(groupsOf(layout), 1), i, i32(target));
}

function stopAtWall(tile: i32, axis: i32): void {
  if (columnBeyond(tile, axis) !== NONE) return;
  const first = firstSkyLink(tile, axis) + edgeColumn(axis);
  for (let i = 0; i < TILE; i++) set(status, first + i * edgeStride(axis), 0);
}

/** Works out the fields of some ends. FLOOR holds their spans, HEAD their water, and PUSHING_HEAD the water before. */
function unpackEnds(from: i32, to: i32, isOpen: bool): void {
  const minLead = negated(maxLead);
  for (let cell = from; cell < to; cell += LANES) {
    const spans = getFour(FLOOR, cell);
    const floors = floorsOf(spans);
    const waters = boundedFour(getFour(HEAD, cell));
    const heads = isOpen ? add(floors, waters) : headsOf(spans, waters);
    const before = getFour(PUSHING_HEAD, cell);
    const rise = isOpen ? sub(waters, boundedFour(before)) : sub(heads, headsOf(spans, before));
    // A padding column gets a floor that no head can pass.
    const isPadding = i32x4.gt_s(floors, splat(WALL_FLOOR - 1));
    setFour(FLOOR, cell, v128.or(floors, i32x4.shr_u(isPadding, 2)));
    if (!isOpen) setFour(CEILING, cell, ceilingsOf(spans));
    setFour(FRICTION, cell, frictionsOf(kindsOf(spans)));
    setFour(DEPTH, cell, min4(waters, deep));
    setFour(HEAD, cell, heads);
    setFour(PUSHING_HEAD, cell, add(heads, clamp(shiftTowardZero(rise, 1), minLead, maxLead)));
  }
}

/** Whether a roof or a seam may touch the links that a tile owns. */
function mayGather(tile: i32): bool {
  for (let direction = 0; direction < 4; direction++) {
    const beyond = direction < 2 ? columnBeyond(tile, direction) : NONE;
    if (isSeam(tile, direction) || (beyond !== NONE && hasRoofs(tileOf(beyond)))) return true;
  }
  return hasRoofs(tile);
}

/** These two add to a batch of `count` gathered links, and return its new count. */
function gatherSkyLinks(tile: i32, axis: i32, count: i32): i32 {
  for (let row = 0; row < TILE_COLUMNS; row += TILE) {
    let touched = 0;
    for (let x = 0; x < TILE; x += LANES) {
      const cell = cellOf(row) + x;
      const statuses = max4(getFour(STATUS, cell), getFour(STATUS, cell + cellStep(axis)));
      touched |= i32x4.bitmask(i32x4.gt_s(statuses, splat(4))) << x;
    }
    for (; touched !== 0; touched &= touched - 1) {
      const column = tile * TILE_COLUMNS + row + ctz(touched);
      const neighbour = beside(column, axis);
      if (neighbour !== NONE)
        count = gather(count, firstSkyLink(0, axis) + column, column, axis, column, neighbour);
    }
  }
  return count;
}

function gatherRoofedLinks(tile: i32, axis: i32, count: i32): i32 {
  for (let entry = startOfList(tile, axis), end = endOfList(tile, axis); entry < end; entry += LINK_BYTES) {
    const link = slotOf(entry);
    count = gather(count, link, columnOf(entry), axis, get(shape, link), get(shape, link + 1));
  }
  return count;
}

/** Stops a link, and keeps it in the batch if it may have water. */
function gather(count: i32, link: i32, columnA: i32, axis: i32, a: i32, b: i32): i32 {
  set(status, link, 0);
  set(LINKS, count, link);
  set(AXES, count, axis);
  set(COLUMNS_A, count, columnA);
  set(BASINS_A, count, a);
  set(BASINS_B, count, b);
  count += i32(u32(get(state, a) | get(state, b)) > u32(i32x4.extract_lane(underFilm, 0))) | i32(nearRim);
  if (count < BATCH) return count;
  accelerateGathered(count);
  return 0;
}

function accelerateGathered(count: i32): void {
  for (let i = 0; i < count; i++) {
    const columnA = get(COLUMNS_A, i);
    copyEnd(ENDS_A + i, columnA, get(BASINS_A, i));
    copyEnd(ENDS_B + i, beside(columnA, get(AXES, i)), get(BASINS_B, i));
    if (hasTurn) set(TURN, ENDS_A + i, get(coriolis, columnA));
  }
  for (let i = 0; i < count; i++)
    readStencil(
      ENDS_A + i,
      get(LINKS, i),
      get(COLUMNS_A, i),
      get(AXES, i),
      get(BASINS_A, i),
      get(BASINS_B, i),
    );
  unpackEnds(ENDS_A, ENDS_A + count, false);
  unpackEnds(ENDS_B, ENDS_B + count, false);
  for (let i = 0; i < count; i += LANES) setGroup(GATHERED, i, ENDS_A + i, address(RESULTS, i));
  nextVelocities(groupsOf(GATHERED), count, GATHERED, hasTurn);
  for (let i = 0; i < count; i++) set(status, get(LINKS, i), get(RESULTS, i));
}

function copyEnd(cell: i32, column: i32, basin: i32): void {
  set(FLOOR, cell, get(shape, basin));
  set(HEAD, cell, get(nearRim && isOnRim(column) ? crossed : state, basin));
  set(PUSHING_HEAD, cell, get(crossed, basin));
  set(REST, cell, get(rest, column));
  set(STATUS, cell, get(status, basin));
}

/** Makes those the velocities. A link that moves keeps its tile awake. */
export function commitVelocities(tile: i32): void {
  let skyMoves = splat(0);
  let roofedMoves = 0;
  for (let axis = 0; axis < 2; axis++) {
    const velocities = address(state, firstSkyLink(tile, axis));
    const after = address(status, firstSkyLink(tile, axis));
    for (let i = 0; i < TILE_COLUMNS; i += LANES) {
      const velocity = getFour(after, i);
      skyMoves = v128.or(skyMoves, v128.or(getFour(velocities, i), velocity));
      setFour(velocities, i, velocity);
    }
    for (let entry = startOfList(tile, axis), end = endOfList(tile, axis); entry < end; entry += LINK_BYTES) {
      const link = slotOf(entry);
      const velocity = get(status, link);
      roofedMoves |= get(state, link) | velocity;
      set(state, link, velocity);
    }
  }
  if (v128.any_true(skyMoves) || roofedMoves !== 0) markDirty(tile);
}
