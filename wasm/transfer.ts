// Pass 2: V_to. Twin: packages/shared/src/water/step/transfer.ts.
//
// First each link carries what it would if no basin could run short. Then the few basins that do shrink their links.
import { bounded, boundedFour } from './basin';
import { deep, underFilm } from './coefficients';
import { longProduct } from './fixed-point';
import { columnBeyond, edgeColumn, edgeStride, NONE, strideBeyond, TILE, TILE_COLUMNS } from './lib/grid';
import { cellOf, cellStep, FIELD_BYTES } from './lib/halo';
import { beforeRow, inboundAlongX, inboundAlongZ } from './lib/inbound';
import { add, choose, LANES, max4, min4, negatedWhere, splat, sub, sumOf } from './lib/lanes';
import {
  BASIN_BYTES,
  endOfList,
  firstLinksOf,
  LINK_BYTES,
  linksPerSideOf,
  SKY_BASINS,
  ROOFED_BASINS,
  slotOf,
  startOfList,
} from './lib/lists';
import { address, areZero, clear, gather, get, getFour, set, setFour } from './lib/memory';
import { linksBelow, outward, skyLinksOf } from './lib/sides';
import { ceilingOf, firstSkyLink, floorOf, floorsOf } from './lib/slots';
import { crossed, shape, state } from './state';

const FLOOR = memory.data(FIELD_BYTES, 16);
const HEAD = memory.data(FIELD_BYTES, 16);

/** Writes V_to for the links that a tile owns. */
export function transfer(tile: i32, dither: i32): void {
  transferSkyLinks(tile, dither);
  for (let entry = startOfList(tile, 0), end = endOfList(tile, 1); entry < end; entry += LINK_BYTES)
    transferRoofedLink(slotOf(entry), dither);
}

function transferSkyLinks(tile: i32, dither: i32): void {
  const velocitiesX = address(state, firstSkyLink(tile, 0));
  const velocitiesZ = address(state, firstSkyLink(tile, 1));
  const volumesX = address(crossed, firstSkyLink(tile, 0));
  const volumesZ = address(crossed, firstSkyLink(tile, 1));
  if (areZero(velocitiesX, TILE_COLUMNS) && areZero(velocitiesZ, TILE_COLUMNS)) {
    clear(volumesX, TILE_COLUMNS);
    clear(volumesZ, TILE_COLUMNS);
    return;
  }
  copyHeads(tile);
  const dithers = splat(dither);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    setFour(volumesX, i, volumesOf(getFour(velocitiesX, i), cell, 0, dithers));
    setFour(volumesZ, i, volumesOf(getFour(velocitiesZ, i), cell, 1, dithers));
  }
}

/** Fills FLOOR and HEAD for the sky basins of a tile, and for those that its links lead to. */
function copyHeads(tile: i32): void {
  const spans = address(shape, tile * TILE_COLUMNS);
  const waters = address(state, tile * TILE_COLUMNS);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const floors = floorsOf(getFour(spans, i));
    setFour(FLOOR, cellOf(i), floors);
    setFour(HEAD, cellOf(i), add(floors, boundedFour(getFour(waters, i))));
  }
  copyHeadsBeyond(tile, 0);
  copyHeadsBeyond(tile, 1);
}

/** The links at a wall are still, so what they lead to does not matter. */
function copyHeadsBeyond(tile: i32, axis: i32): void {
  const first = columnBeyond(tile, axis);
  const stride = strideBeyond(tile, axis);
  for (let i = 0; i < TILE && first !== NONE; i++) {
    const cell = cellOf(edgeColumn(axis)) + cellStep(axis) + i * cellStep(1 - axis);
    const floor = floorOf(get(shape, first + i * stride));
    set(FLOOR, cell, floor);
    set(HEAD, cell, floor + bounded(get(state, first + i * stride)));
  }
}

/** V_to of four sky links along an axis, whose ends a begin at a cell. */
function volumesOf(velocity: v128, a: i32, axis: i32, dithers: v128): v128 {
  const isBackward = i32x4.shr_s(velocity, 31);
  const head = choose(isBackward, getFour(address(HEAD, cellStep(axis)), a), getFour(HEAD, a));
  const height = sub(head, max4(getFour(FLOOR, a), getFour(address(FLOOR, cellStep(axis)), a)));
  const depth = v128.and(min4(height, deep), i32x4.gt_s(height, underFilm));
  return negatedWhere(isBackward, i32x4.shr_u(add(longProduct(i32x4.abs(velocity), depth), dithers), 12));
}

function transferRoofedLink(link: i32, dither: i32): void {
  const velocity = get(state, link);
  const isBackward = velocity >> 31;
  const from = get(shape, link - isBackward);
  const span = get(shape, from);
  const other = get(shape, get(shape, link + 1 + isBackward));
  const floor = floorOf(span);
  const top = min(floor + bounded(get(state, from)), min(ceilingOf(span), ceilingOf(other)));
  const height = top - max(floor, floorOf(other));
  const depth = select(
    min(height, i32x4.extract_lane(deep, 0)),
    0,
    height > i32x4.extract_lane(underFilm, 0),
  );
  const volume = (i32((i64(abs(velocity)) * depth) >> 12) + dither) >>> 12;
  set(crossed, link, (volume ^ isBackward) - isBackward);
}

/**
 * Must follow `transfer` for every tile. A basin shrinks only the links that flow out of it, and ignores those that flow
 * in. So it does not matter when the tile beyond shrinks a link that they share.
 */
export function limitOutflows(tile: i32): void {
  // These go first, so that no basin with a roofed link is short by its sky links alone.
  const end = endOfList(tile, ROOFED_BASINS);
  for (let entry = startOfList(tile, SKY_BASINS); entry < end; entry += BASIN_BYTES)
    limitBasin(slotOf(entry), firstLinksOf(entry), linksPerSideOf(entry));

  const none = splat(0);
  for (let row = 0; row < TILE; row++) {
    const first = tile * TILE_COLUMNS + row * TILE;
    const waters = address(state, first);
    const alongX = address(crossed, firstSkyLink(0, 0) + first);
    const alongZ = address(crossed, firstSkyLink(0, 1) + first);
    const inboundZ = inboundAlongZ(tile, row);
    let before = beforeRow(tile, row);
    for (let x = 0; x < TILE; x += LANES) {
      const own = getFour(alongX, x);
      const outflow = sub(
        add(max4(own, none), max4(getFour(alongZ, x), none)),
        add(min4(inboundAlongX(before, own), none), min4(getFour(inboundZ, x), none)),
      );
      before = own;
      // No outflow comes near the bound on water, but water past it may read as negative.
      let short = i32x4.bitmask(i32x4.gt_s(outflow, getFour(waters, x)));
      for (; short !== 0; short &= short - 1)
        limitBasin(first + x + ctz(short), skyLinksOf(first + x + ctz(short)), 1);
    }
  }
}

function outflowsOf(links: v128): v128 {
  return max4(outward(gather(crossed, links)), splat(0));
}

/** A basin that would give more than it has gives all, and its links share that. */
function limitBasin(basin: i32, firstLinks: v128, linksPerSide: i32): void {
  let outflows = outflowsOf(firstLinks);
  for (let i = 1, links = firstLinks; i < linksPerSide; i++) {
    links = linksBelow(links, basin);
    outflows = add(outflows, outflowsOf(links));
  }
  const total = sumOf(outflows);
  const water = bounded(get(state, basin));
  if (total <= water) return;
  const share = i32((i64(water) << 12) / total);
  for (let i = 0, links = firstLinks; i < linksPerSide; i++, links = linksBelow(links, basin)) {
    const leaving = i32x4.bitmask(i32x4.gt_s(outflowsOf(links), splat(0)));
    if (leaving & 1) shrink(i32x4.extract_lane(links, 0), share);
    if (leaving & 2) shrink(i32x4.extract_lane(links, 1), share);
    if (leaving & 4) shrink(i32x4.extract_lane(links, 2), share);
    if (leaving & 8) shrink(i32x4.extract_lane(links, 3), share);
  }
}

function shrink(link: i32, share: i32): void {
  set(crossed, link, i32((i64(get(crossed, link)) * share) / 4096));
}
