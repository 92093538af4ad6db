// The first pass of the sand's step: each basin gives sand to its neighbours.
// Twin: packages/shared/src/sand/step/carry.ts.
//
// The basins that have a roof or a roofed link are gathered. All other sky basins lie side by side already.
import { boundedFour } from '../basin';
import { top } from '../coefficients';
import { hypot } from '../fixed-point';
import {
  columnBeyond,
  edgeColumn,
  edgeStride,
  linkBeyond,
  NONE,
  strideBeyond,
  TILE,
  TILE_COLUMNS,
} from '../lib/grid';
import { cellOf, copySide, copyTile, copyTileAndSides, FIELD_BYTES, TILE_CELLS } from '../lib/halo';
import { add, choose, LANES, max4, min4, splat, sub, WORD } from '../lib/lanes';
import {
  BASIN_BYTES,
  columnOf,
  endOfList,
  firstLinksOf,
  linksPerSideOf,
  listTile,
  ROOFED_BASINS,
  SKY_BASINS,
  slotOf,
  startOfList,
} from '../lib/lists';
import { address, areZero, gather, get, getFour, increase, set, setFour } from '../lib/memory';
import { columnsAround, farBasinsOf, linksBelow, skyLinksOf } from '../lib/sides';
import { ceilingsOf, firstSkyLink, floorsOf, WALL_SPAN } from '../lib/slots';
import { gains, rest, sand, shape, state } from '../state';
import {
  amountsOf,
  BATCH,
  beyond,
  CEILING,
  CURRENT,
  FLOOR,
  GATHERED,
  LEVEL,
  ROOM,
  SAND,
  stepToward,
  velocitiesOf,
  WATER,
} from './batch';
import { sandLeaving } from './transport';

/** The gathered basins, and for each the four basins that its sides lead to. */
const BASINS = memory.data(BATCH * WORD, 16);
const OUTLETS = memory.data(4 * BATCH * WORD, 16);

/** The velocity along z that goes into each current. */
const ALONG_Z = memory.data(FIELD_BYTES, 16);

/** Returns whether any sand of the tile moved. */
export function carry(tile: i32): bool {
  listTile(tile);
  const hasGatheredMoved = carryFromListedBasins(tile);
  return carryFromOpenBasins(tile) || hasGatheredMoved;
}

/**
 * Works out the fields of some cells, and returns whether any has water. FLOOR holds their spans, LEVEL their rest
 * levels, and WATER their water.
 */
function unpack(from: i32, to: i32, isOpen: bool): bool {
  let waters = splat(0);
  for (let cell = from; cell < to; cell += LANES) {
    const spans = getFour(FLOOR, cell);
    const floors = floorsOf(spans);
    const water = boundedFour(getFour(WATER, cell));
    setFour(FLOOR, cell, floors);
    if (!isOpen) setFour(CEILING, cell, ceilingsOf(spans));
    setFour(ROOM, cell, max4(sub(isOpen ? top : min4(ceilingsOf(spans), top), floors), splat(0)));
    setFour(LEVEL, cell, sub(floors, getFour(LEVEL, cell)));
    setFour(WATER, cell, water);
    waters = v128.or(waters, water);
  }
  return v128.any_true(waters);
}

/** The speed of the water in four sky basins, from the two links that each owns. */
function currentsOf(columns: v128): v128 {
  const alongX = gather(address(state, firstSkyLink(0, 0)), columns);
  return i32x4.shr_s(hypot(alongX, gather(address(state, firstSkyLink(0, 1)), columns)), 8);
}

/** Another tile may give to the same basin at the same time. */
function give(basin: i32, amount: i32): void {
  if (amount !== 0) atomic.add<i32>(address(gains, basin), amount);
}

// @noinline
function carryFromOpenBasins(tile: i32): bool {
  const first = tile * TILE_COLUMNS;
  if (areZero(address(sand, first), TILE_COLUMNS)) return false;
  copyTile(SAND, sand, tile);
  const end = endOfList(tile, SKY_BASINS);
  for (let entry = startOfList(tile, SKY_BASINS); entry < end; entry += BASIN_BYTES)
    set(SAND, cellOf(slotOf(entry) - first), 0);
  copyTileAndSides(FLOOR, shape, tile, WALL_SPAN);
  copyTileAndSides(LEVEL, rest, tile, 0);
  copyTileAndSides(WATER, state, tile, 0);
  const hasWater = unpack(0, TILE_CELLS, true);
  if (hasWater) copyFlow(tile);

  let moved = 0;
  for (let i = 0; i < TILE_COLUMNS; i += LANES) moved |= i32(sandLeaving(cellOf(i), true, hasWater));
  if (moved === 0) return false;
  // No basin reads another's sand, so what stays in the tile can arrive at once.
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    const alongX = add(beyond(amountsOf(0), 2, cell, true), beyond(amountsOf(2), 0, cell, true));
    const alongZ = add(beyond(amountsOf(1), 3, cell, true), beyond(amountsOf(3), 1, cell, true));
    setFour(sand, first + i, add(add(getFour(sand, first + i), getFour(SAND, cell)), add(alongX, alongZ)));
  }
  for (let direction = 0; direction < 4; direction++) {
    for (let i = 0; i < TILE; i++) {
      const amount = get(amountsOf(direction), cellOf(edgeColumn(direction) + i * edgeStride(direction)));
      give(columnBeyond(tile, direction) + i * strideBeyond(tile, direction), amount);
    }
  }
  return true;
}

/** Fills in the velocities and the currents of a tile and its sides. */
function copyFlow(tile: i32): void {
  for (let axis = 0; axis < 2; axis++) {
    copyTile(velocitiesOf(axis, true), address(state, firstSkyLink(0, axis)), tile);
    copySide(velocitiesOf(axis, true), state, tile, axis + 2, linkBeyond(tile, axis + 2), 0);
  }
  copyTileAndSides(CURRENT, address(state, firstSkyLink(0, 0)), tile, 0);
  copyTileAndSides(ALONG_Z, address(state, firstSkyLink(0, 1)), tile, 0);
  for (let cell = 0; cell < TILE_CELLS; cell += LANES)
    setFour(CURRENT, cell, i32x4.shr_s(hypot(getFour(CURRENT, cell), getFour(ALONG_Z, cell)), 8));
}

// @noinline
function carryFromListedBasins(tile: i32): bool {
  let moved = 0;
  const end = endOfList(tile, ROOFED_BASINS);
  for (let entry = startOfList(tile, SKY_BASINS); entry < end;) {
    let count = 0;
    for (; entry < end && count < BATCH; entry += BASIN_BYTES)
      if (get(sand, slotOf(entry)) !== 0) gatherBasin(count++, entry);
    if (count === 0) break;
    unpack(GATHERED, GATHERED + 5 * BATCH, false);
    for (let i = 0; i < count; i += LANES) sandLeaving(GATHERED + i, false, true);
    for (let i = 0; i < count; i++) {
      moved |= get(SAND, GATHERED + i);
      increase(sand, get(BASINS, i), get(SAND, GATHERED + i));
      for (let direction = 0; direction < 4; direction++)
        give(get(OUTLETS, 4 * i + direction), get(amountsOf(direction), GATHERED + i));
    }
  }
  return moved !== 0;
}

/** Sand travels along the bed, so on each side it takes the lowest link that has room beyond it. */
function gatherBasin(i: i32, entry: usize): void {
  const basin = slotOf(entry);
  const column = columnOf(entry);
  const columns = columnsAround(column);
  let lowest = basin === column ? skyLinksOf(column) : splat(NONE);
  let outlets = columns;
  let links = firstLinksOf(entry);
  for (let left = linksPerSideOf(entry); left > 0; left--, links = linksBelow(links, basin)) {
    const basins = farBasinsOf(links);
    const spans = gather(shape, basins);
    const hasRoom = i32x4.gt_s(min4(ceilingsOf(spans), top), floorsOf(spans));
    const isOutlet = v128.andnot(hasRoom, i32x4.eq(links, splat(NONE)));
    lowest = choose(isOutlet, links, lowest);
    outlets = choose(isOutlet, basins, outlets);
  }

  const cell = GATHERED + i;
  set(BASINS, i, basin);
  setFour(OUTLETS, 4 * i, outlets);
  set(SAND, cell, get(sand, basin));
  set(FLOOR, cell, get(shape, basin));
  set(LEVEL, cell, get(rest, column));
  set(WATER, cell, get(state, basin));
  setBeyond(FLOOR, cell, choose(i32x4.eq(lowest, splat(NONE)), splat(WALL_SPAN), gather(shape, outlets)));
  setBeyond(LEVEL, cell, gather(rest, columns));
  setBeyond(WATER, cell, gather(state, outlets));
  setBeyond(CURRENT, cell, v128.and(currentsOf(columns), i32x4.eq(outlets, columns)));
  const velocities = gather(state, lowest);
  set(velocitiesOf(0, false), cell, i32x4.extract_lane(velocities, 0));
  set(velocitiesOf(1, false), cell, i32x4.extract_lane(velocities, 1));
  set(velocitiesOf(2, false), cell, i32x4.extract_lane(velocities, 2));
  set(velocitiesOf(3, false), cell, i32x4.extract_lane(velocities, 3));
}

/** Writes a lane to the cell beyond each side of a gathered basin. */
function setBeyond(field: usize, cell: i32, sides: v128): void {
  set(field, cell + stepToward(0, false), i32x4.extract_lane(sides, 0));
  set(field, cell + stepToward(1, false), i32x4.extract_lane(sides, 1));
  set(field, cell + stepToward(2, false), i32x4.extract_lane(sides, 2));
  set(field, cell + stepToward(3, false), i32x4.extract_lane(sides, 3));
}
