// Pass 2: V_to. Twin: packages/shared/src/water/step/transfer.ts.
//
// First each link carries what it would if no basin could run short. Then the few basins that do shrink their links.
import { bounded, boundedFour } from './basin';
import { deep, dither, underFilm } from './coefficients';
import { longProduct } from './fixed-point';
import { columnBeyond, edgeColumn, NONE, strideBeyond, TILE, TILE_COLUMNS } from './lib/grid';
import { cellOf, cellStep, FIELD_BYTES } from './lib/halo';
import { beforeRow, inboundAlongX, inboundAlongZ } from './lib/inbound';
import { add, choose, LANES, max4, min4, negatedWhere, splat, sub, sumOf } from './lib/lanes';
import {
  BASIN_BYTES,
  endOfList,
  firstLinksOf,
  LINK_BYTES,
  linksPerSideOf,
  ROOFED_BASINS,
  SKY_BASINS,
  slotOf,
  startOfList,
} from './lib/lists';
import { address, gather, get, getFour, set, setFour } from './lib/memory';
import { linksBelow, outward, skyLinksOf } from './lib/sides';
import { areSkyLinksStill, ceilingOf, clearSkyLinks, firstSkyLink, floorOf, floorsOf } from './lib/slots';
import { crossed, markDirty, shape, state, status } from './state';

const FLOOR = memory.data(FIELD_BYTES, 16);
const HEAD = memory.data(FIELD_BYTES, 16);

/** Writes V_to for the links that a tile owns, and copies their velocities to `status`. One that moves keeps it awake. */
// @noinline
export function transfer(tile: i32): void {
  if (areSkyLinksStill(tile)) {
    clearSkyLinks(crossed, tile);
    clearSkyLinks(status, tile);
  } else {
    transferSkyLinks(tile);
    markDirty(tile);
  }
  let moving = 0;
  for (let entry = startOfList(tile, 0), end = endOfList(tile, 1); entry < end; entry += LINK_BYTES)
    moving |= transferRoofedLink(slotOf(entry));
  if (moving !== 0) markDirty(tile);
}

function transferSkyLinks(tile: i32): void {
  copyHeads(tile);
  transferAlong(tile, 0);
  transferAlong(tile, 1);
}

function transferAlong(tile: i32, axis: i32): void {
  const first = firstSkyLink(tile, axis);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const velocity = getFour(state, first + i);
    setFour(status, first + i, velocity);
    setFour(crossed, first + i, volumesOf(velocity, cellOf(i), axis));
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
function volumesOf(velocity: v128, a: i32, axis: i32): v128 {
  const isBackward = i32x4.shr_s(velocity, 31);
  const head = choose(isBackward, getFour(address(HEAD, cellStep(axis)), a), getFour(HEAD, a));
  const height = sub(head, max4(getFour(FLOOR, a), getFour(address(FLOOR, cellStep(axis)), a)));
  const depth = v128.and(min4(height, deep), i32x4.gt_s(height, underFilm));
  return negatedWhere(isBackward, i32x4.shr_u(add(longProduct(i32x4.abs(velocity), depth), dither), 12));
}

/** Returns the velocity. */
function transferRoofedLink(link: i32): i32 {
  const velocity = get(state, link);
  set(status, link, velocity);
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
  const volume = (i32((i64(abs(velocity)) * depth) >> 12) + i32x4.extract_lane(dither, 0)) >>> 12;
  set(crossed, link, (volume ^ isBackward) - isBackward);
  return velocity;
}

/**
 * Must follow `transfer` for every tile. A basin shrinks only the links that flow out of it, and ignores those that flow
 * in. So it does not matter when the tile beyond shrinks a link that they share.
 */
// @noinline
export function limitOutflows(tile: i32): void {
  // These go first, so that no basin with a roofed link is short by its sky links alone.
  let entry = startOfList(tile, SKY_BASINS);
  for (const end = endOfList(tile, SKY_BASINS); entry < end; entry += BASIN_BYTES)
    limitBasin(slotOf(entry), true, firstLinksOf(entry), linksPerSideOf(entry));
  for (const end = endOfList(tile, ROOFED_BASINS); entry < end; entry += BASIN_BYTES)
    limitBasin(slotOf(entry), false, firstLinksOf(entry), linksPerSideOf(entry));

  const none = splat(0);
  for (let row = 0; row < TILE; row++) {
    const first = tile * TILE_COLUMNS + row * TILE;
    const waters = address(state, first);
    const alongX = address(crossed, firstSkyLink(0, 0) + first);
    const alongZ = address(crossed, firstSkyLink(0, 1) + first);
    const inboundZ = inboundAlongZ(tile, row);
    let before = beforeRow(tile, row);
    let short = 0;
    for (let x = 0; x < TILE; x += LANES) {
      const own = getFour(alongX, x);
      const outflow = sub(
        add(max4(own, none), max4(getFour(alongZ, x), none)),
        add(min4(inboundAlongX(before, own), none), min4(getFour(inboundZ, x), none)),
      );
      before = own;
      // Water that is past its bound may read as negative here. `limitBasin` then finds that it is enough.
      short |= i32x4.bitmask(i32x4.gt_s(outflow, getFour(waters, x))) << x;
    }
    if (short !== 0) limitColumns(first, short);
  }
}

/** Limits the sky basins of a row whose bits are set. */
// @noinline
function limitColumns(first: i32, columns: i32): void {
  for (; columns !== 0; columns &= columns - 1) limitBasin(first + ctz(columns), true, splat(NONE), 0);
}

function outflowsOf(links: v128): v128 {
  return max4(outward(gather(crossed, links)), splat(0));
}

/** A basin that would give more than it has gives all, and its links share that. */
function limitBasin(basin: i32, isSky: bool, firstLinks: v128, linksPerSide: i32): void {
  let outflows = isSky ? outflowsOf(skyLinksOf(basin)) : splat(0);
  if (linksPerSide > 0) outflows = add(outflows, outflowsOf(firstLinks));
  for (let i = 1, links = firstLinks; i < linksPerSide; i++) {
    links = linksBelow(links, basin);
    outflows = add(outflows, outflowsOf(links));
  }
  const total = sumOf(outflows);
  const water = bounded(get(state, basin));
  if (total <= water) return;
  const share = i32((i64(water) << 12) / total);
  if (isSky) shrinkOutflows(skyLinksOf(basin), share);
  for (let i = 0, links = firstLinks; i < linksPerSide; i++, links = linksBelow(links, basin))
    shrinkOutflows(links, share);
}

function shrinkOutflows(links: v128, share: i32): void {
  const leaving = i32x4.bitmask(i32x4.gt_s(outflowsOf(links), splat(0)));
  if (leaving & 1) shrink(i32x4.extract_lane(links, 0), share);
  if (leaving & 2) shrink(i32x4.extract_lane(links, 1), share);
  if (leaving & 4) shrink(i32x4.extract_lane(links, 2), share);
  if (leaving & 8) shrink(i32x4.extract_lane(links, 3), share);
}

function shrink(link: i32, share: i32): void {
  set(crossed, link, i32((i64(get(crossed, link)) * share) / 4096));
}
