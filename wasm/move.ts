// The end of pass 2: each basin takes the V_to of its links, and notes what pass 1 needs of it.
// Twin: packages/shared/src/water/step/move.ts.
import { headOf, nextTight } from './basin';
import { edgeColumn, edgeStride, isSeam, NONE, TILE, TILE_COLUMNS } from './lib/grid';
import { beforeRow, inboundAlongX, inboundAlongZ } from './lib/inbound';
import { add, choose, LANES, max4, splat, sub, sumOf } from './lib/lanes';
import {
  BASIN_BYTES,
  endOfList,
  firstLinksOf,
  linksPerSideOf,
  ROOFED_BASINS,
  SKY_BASINS,
  slotOf,
  startOfList,
} from './lib/lists';
import { address, areEqual, gather, get, getFour, set, setFour } from './lib/memory';
import { columnsAround, farBasinsOf, linksBelow, outward, skyLinksOf } from './lib/sides';
import { ceilingOf, firstSkyLink, floorOf, floorsOf, timerOf } from './lib/slots';
import {
  crossed,
  HAS_ROOFED_OUTLET,
  IS_ON_SEAM,
  IS_TIGHT,
  markDirty,
  setMainOutlets,
  shape,
  state,
  status,
  WAS_TIGHT,
} from './state';

// @noinline
export function move(tile: i32): void {
  moveBySkyLinks(tile);
  let changed = 0;
  let entry = startOfList(tile, SKY_BASINS);
  for (const end = endOfList(tile, SKY_BASINS); entry < end; entry += BASIN_BYTES) moveInto(entry, true);
  for (const end = endOfList(tile, ROOFED_BASINS); entry < end; entry += BASIN_BYTES)
    changed |= moveInto(entry, false);
  const first = tile * TILE_COLUMNS;
  if (changed !== 0 || !areEqual(address(state, first), address(crossed, first), TILE_COLUMNS))
    markDirty(tile);
  for (let direction = 0; direction < 4; direction++) if (isSeam(tile, direction)) markSeam(tile, direction);
}

/** Moves the water of every sky basin as though it had no roofed link. Then it has at most four, and needs no status. */
function moveBySkyLinks(tile: i32): void {
  for (let row = 0; row < TILE; row++) {
    const first = tile * TILE_COLUMNS + row * TILE;
    const waters = address(state, first);
    const watersBefore = address(crossed, first);
    const alongX = address(crossed, firstSkyLink(0, 0) + first);
    const alongZ = address(crossed, firstSkyLink(0, 1) + first);
    const inboundZ = inboundAlongZ(tile, row);
    let before = beforeRow(tile, row);
    for (let x = 0; x < TILE; x += LANES) {
      const own = getFour(alongX, x);
      const gain = add(sub(inboundAlongX(before, own), own), sub(getFour(inboundZ, x), getFour(alongZ, x)));
      before = own;
      const water = getFour(waters, x);
      setFour(waters, x, add(water, gain));
      setFour(watersBefore, x, water);
    }
  }
}

function markSeam(tile: i32, direction: i32): void {
  for (let i = 0; i < TILE; i++) {
    const column = tile * TILE_COLUMNS + edgeColumn(direction) + i * edgeStride(direction);
    set(status, column, get(status, column) | IS_ON_SEAM);
  }
}

/** Moves the water of a listed basin. `isSky` is a constant. Returns bits that are set if anything changed. */
function moveInto(entry: usize, isSky: bool): i32 {
  const basin = slotOf(entry);
  const span = get(shape, basin);
  const before = get(isSky ? crossed : state, basin);
  const links = isSky ? skyLinksOf(basin) : firstLinksOf(entry);
  let volumes = gather(crossed, links);
  let found = 0;
  // With one link on each side the outlets never change, and fewer than four wet links count as four.
  if (isSky || linksPerSideOf(entry) > 1) {
    const head = splat(headOf(span, before));
    const floor = splat(floorOf(span));
    let wet = areWet(links, isSky ? columnsAround(basin) : farBasinsOf(links), head, floor);
    let outlets = links;
    let strongest = strengthsOf(links, volumes);
    let lower = isSky ? firstLinksOf(entry) : linksBelow(links, basin);
    for (let left = linksPerSideOf(entry) - i32(!isSky); ; lower = linksBelow(lower, basin)) {
      const more = gather(crossed, lower);
      const strengths = strengthsOf(lower, more);
      outlets = choose(i32x4.gt_s(strengths, strongest), lower, outlets);
      strongest = max4(strongest, strengths);
      volumes = add(volumes, more);
      wet = add(wet, areWet(lower, farBasinsOf(lower), head, floor));
      if (--left === 0) break;
    }
    setMainOutlets(basin, outlets);
    found = -sumOf(wet);
    if (isSky) set(status, basin, found + i32x4.bitmask(i32x4.ne(outlets, links)) * HAS_ROOFED_OUTLET);
  }
  const loss = sumOf(outward(volumes));
  set(state, basin, before - loss);
  if (isSky) return loss;
  set(crossed, basin, before);
  const tightBefore = get(state, timerOf(basin));
  const tight = nextTight(tightBefore, headOf(span, before - loss), ceilingOf(span));
  set(state, timerOf(basin), tight);
  set(status, basin, found + i32(tight > 0) * IS_TIGHT + i32(tightBefore > 0) * WAS_TIGHT);
  return loss | (tight ^ tightBefore);
}

/** Ranks links by their V_to. Of those that carry nothing, one that moves comes first. */
function strengthsOf(links: v128, volumes: v128): v128 {
  return add(i32x4.shl(i32x4.abs(volumes), 1), i32x4.min_u(gather(state, links), splat(1)));
}

/** Returns −1 for each link whose sill lies under a basin's head. */
function areWet(links: v128, farBasins: v128, head: v128, floor: v128): v128 {
  const sills = max4(floor, floorsOf(gather(shape, farBasins)));
  return v128.andnot(i32x4.gt_s(head, sills), i32x4.eq(links, splat(NONE)));
}
