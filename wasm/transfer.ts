// Pass 2: V_to. Twin: packages/shared/src/water/step/transfer.ts.
//
// All sky links go first, four at a time, as though no basin could run short. Then the columns that have roofed links,
// or that would give more than they have, are done again one by one.
import { bounded, boundedFour, headOf } from './basin';
import { deep, film } from './coefficients';
import { longProduct } from './fixed-point';
import { NONE, TILE_COLUMNS } from './lib/grid';
import { cellOf, cellStep, copyTileAndHalo, FIELD_BYTES, ROW, TILE_CELLS } from './lib/halo';
import { add, choose, LANES, max4, min4, signedAs, splat, sub } from './lib/lanes';
import { address, get, getFour, set, setFour } from './lib/memory';
import { beginWalk, skyLinkOf, takeLink } from './lib/roofs';
import { ALONG_X, ALONG_Z, copyLinks, findRoofedLinks, haveRoofedLinks } from './lib/sides';
import { ceilingOf, END, farBasin, firstSkyLink, floorOf, floorsOf, WALL_SPAN } from './lib/slots';
import { crossed, next, shape, state } from './state';

const FLOOR = memory.data(FIELD_BYTES, 16);
const HEAD = memory.data(FIELD_BYTES, 16);

export function transferSkyLinks(tile: i32, dither: i32): void {
  copyTileAndHalo(FLOOR, shape, tile, 2, WALL_SPAN);
  copyTileAndHalo(HEAD, state, tile, 2, 0);
  for (let cell = ROW; cell < TILE_CELLS; cell += LANES) {
    const floors = floorsOf(getFour(FLOOR, cell));
    setFour(FLOOR, cell, floors);
    setFour(HEAD, cell, add(floors, boundedFour(getFour(HEAD, cell))));
  }
  for (let axis = 0; axis < 2; axis++) {
    const velocities = address(state, firstSkyLink(tile, axis));
    const volumes = address(crossed, firstSkyLink(tile, axis));
    const step = cellStep(axis);
    for (let i = 0; i < TILE_COLUMNS; i += LANES) {
      const a = cellOf(i);
      const velocity = getFour(velocities, i);
      const head = choose(i32x4.shr_s(velocity, 31), getFour(HEAD, a + step), getFour(HEAD, a));
      const height = sub(head, max4(getFour(FLOOR, a), getFour(FLOOR, a + step)));
      const depth = v128.and(min4(height, deep), i32x4.ge_s(height, film));
      const volume = i32x4.shr_u(add(longProduct(i32x4.abs(velocity), depth), splat(dither)), 12);
      setFour(volumes, i, signedAs(volume, velocity));
    }
  }
}

/**
 * Must follow `transferSkyLinks` for every tile. A basin shrinks only the links that flow out of it, and ignores those
 * that flow in. So it does not matter when the tile beyond shrinks a link that they share.
 */
export function transfer(tile: i32, dither: i32): void {
  copyLinks(crossed, tile);
  const hasRoofs = findRoofedLinks(tile);
  const first = tile * TILE_COLUMNS;
  const none = splat(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const cell = cellOf(i);
    const outflow = sub(
      add(max4(getFour(ALONG_X, cell), none), max4(getFour(ALONG_Z, cell), none)),
      add(min4(getFour(ALONG_X, cell - 1), none), min4(getFour(ALONG_Z, cell - ROW), none)),
    );
    let redone = i32x4.bitmask(i32x4.gt_s(outflow, boundedFour(getFour(state, first + i))));
    if (hasRoofs) redone |= haveRoofedLinks(cell);
    for (; redone !== 0; redone &= redone - 1) transferFromColumn(first + i + ctz(redone), dither);
  }
}

/** The links that flow out of the basin at hand. A basin has at most one for each layer and side. */
const OUTFLOWS = memory.data(4 * 257 * 4);
let outflowCount: i32;

function transferFromColumn(column: i32, dither: i32): void {
  beginWalk(column);
  let basin = column;
  do {
    const span = get(shape, basin);
    const water = bounded(get(state, basin));
    const top = min(headOf(span, water), ceilingOf(span));
    const floor = floorOf(span);
    outflowCount = 0;
    const total =
      transferBySide(basin, basin === column, 0, floor, top, dither) +
      transferBySide(basin, basin === column, 1, floor, top, dither) +
      transferBySide(basin, basin === column, 2, floor, top, dither) +
      transferBySide(basin, basin === column, 3, floor, top, dither);
    if (total > water) shareOut(i32((i64(water) << 12) / total));
  } while ((basin = get(next, basin)) !== END);
}

/** Returns what would leave a basin by one side. */
function transferBySide(basin: i32, isSky: bool, direction: i32, floor: i32, top: i32, dither: i32): i32 {
  let total = isSky && skyLinkOf(direction) !== NONE ? countSkyLink(skyLinkOf(direction), direction) : 0;
  for (let link = takeLink(basin, direction); link !== END; link = takeLink(basin, direction))
    total += transferThrough(link, direction, floor, top, dither);
  return total;
}

/** Lists a sky link if it flows outward, and returns what it then carries. */
function countSkyLink(link: i32, direction: i32): i32 {
  const volume = max(0, (1 - (direction & 2)) * get(crossed, link));
  set(OUTFLOWS, outflowCount, link);
  outflowCount += i32(volume > 0);
  return volume;
}

/** Does the same for a roofed link, and writes its V_to. */
function transferThrough(link: i32, direction: i32, floor: i32, top: i32, dither: i32): i32 {
  const sign = 1 - (direction & 2);
  const speed = sign * get(state, link);
  if (speed === 0) set(crossed, link, 0);
  if (speed <= 0) return 0;
  const other = get(shape, farBasin(link, direction));
  const height = min(top, ceilingOf(other)) - max(floor, floorOf(other));
  const depth = select(0, min(height, i32x4.extract_lane(deep, 0)), height < i32x4.extract_lane(film, 0));
  const volume = (i32((i64(speed) * depth) >> 12) + dither) >>> 12;
  set(crossed, link, sign * volume);
  set(OUTFLOWS, outflowCount++, link);
  return volume;
}

function shareOut(share: i32): void {
  for (let i = 0; i < outflowCount; i++) {
    const link = get(OUTFLOWS, i);
    set(crossed, link, i32((i64(get(crossed, link)) * share) / 4096));
  }
}
