// The first pass of the sand's step: each basin gives sand to its neighbours, by its four sides at once.
// Twin: packages/shared/src/sand/step/carry.ts.
import { BINDING_SHIFT, MAX_DROP, SOAKING_DEPTH } from '../../packages/shared/src/sand/step/constants';
import { bounded, boundedFour } from '../basin';
import { hypot, mulDiv } from '../fixed-point';
import { beside, NONE, TILE, TILE_COLUMNS } from '../lib/grid';
import { add, clamp, LANES, max4, min4, mul, splat, sub, sumOf, WORD } from '../lib/lanes';
import { address, gather, get, getFour, increase, set } from '../lib/memory';
import {
  ceilingOf,
  ceilingsOf,
  END,
  farBasin,
  floorOf,
  floorsOf,
  hasRoofs,
  nearBasin,
  skyLinkToward,
} from '../lib/slots';
import { columnCount, gains, next, rest, sand, shape, state } from '../state';
import { sandLeaving } from './transport';

/** For each side of the basin at hand: the link, the basin and the column beyond it, and the link's outward sign. */
const LINKS = memory.data(LANES * WORD, 16);
const BASINS = memory.data(LANES * WORD, 16);
const COLUMNS = memory.data(LANES * WORD, 16);
const SIGNS = memory.data(LANES * WORD, 16);

/** Returns whether any sand of the tile moved. `top` is the height of the world. */
export function carry(tile: i32, top: i32): bool {
  const isRoofed = hasRoofs(tile);
  const ownLinks = i32x4(columnCount, 2 * columnCount, columnCount - 1, 2 * columnCount - TILE);
  let given = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    const isInside = u32((column & 31) - 1) < 30 && u32(((column >> 5) & 31) - 1) < 30;
    if (isInside && !isRoofed) {
      if (get(sand, column) === 0) continue;
      const around = add(splat(column), i32x4(1, TILE, -1, -TILE));
      const links = add(splat(column), ownLinks);
      given |= carryFrom(column, column, links, around, around, i32x4(1, 1, -1, -1), top);
    } else given |= carryFromColumn(column, top);
  }
  return given !== 0;
}

function carryFromColumn(column: i32, top: i32): i32 {
  let given = 0;
  let basin = column;
  do {
    if (get(sand, basin) === 0) continue;
    findOutlet(column, basin, 0, top);
    findOutlet(column, basin, 1, top);
    findOutlet(column, basin, 2, top);
    findOutlet(column, basin, 3, top);
    const links = getFour(LINKS, 0);
    given |= carryFrom(column, basin, links, getFour(BASINS, 0), getFour(COLUMNS, 0), getFour(SIGNS, 0), top);
  } while ((basin = get(next, basin)) !== END);
  return given;
}

/** Finds the lowest link of a side that has room beyond it. Where there is none, the side leads to the basin itself. */
function findOutlet(column: i32, basin: i32, direction: i32, top: i32): void {
  const skyLink = skyLinkToward(column, direction);
  let lowest = basin;
  let beyond = basin;
  if (skyLink !== NONE) {
    lowest = skyLink;
    if (basin === column) beyond = beside(column, direction);
    for (let link = get(next, skyLink); link !== END; link = get(next, link)) {
      const span = get(shape, farBasin(link, direction));
      if (nearBasin(link, direction) !== basin || min(ceilingOf(span), top) <= floorOf(span)) continue;
      lowest = link;
      beyond = farBasin(link, direction);
    }
  }
  set(LINKS, direction, lowest);
  set(BASINS, direction, beyond);
  set(COLUMNS, direction, beyond === basin ? column : beside(column, direction));
  set(SIGNS, direction, beyond === basin ? 0 : direction < 2 ? 1 : -1);
}

/** Returns the sand that the basin gave. A side whose sign is 0 is a wall. */
function carryFrom(
  column: i32,
  basin: i32,
  links: v128,
  basins: v128,
  columns: v128,
  signs: v128,
  top: i32,
): i32 {
  const floor = floorOf(get(shape, basin));
  const depth = min(bounded(get(state, basin)), ceilingOf(get(shape, basin)) - floor);
  const spans = gather(shape, basins);
  const floors = floorsOf(spans);
  const ceilings = ceilingsOf(spans);
  const rooms = sub(min4(ceilings, splat(top)), floors);
  const isOpen = v128.and(i32x4.gt_s(rooms, splat(0)), i32x4.ne(signs, splat(0)));
  const tilts = sub(gather(rest, columns), splat(get(rest, column)));
  const drops = clamp(add(sub(splat(floor), floors), tilts), splat(-MAX_DROP), splat(MAX_DROP));

  let outflows = splat(0);
  if (depth > 0) {
    const speeds = i32x4.shr_s(max4(mul(gather(state, links), signs), splat(0)), 8);
    const passing = sub(min4(splat(floor + depth), ceilings), max4(splat(floor), floors));
    outflows = mulDiv(speeds, max4(passing, splat(0)), splat(depth));
  }

  // Only a bank, which is out of the water itself, feels the current beyond.
  const waters = boundedFour(gather(state, basins));
  let currents = splat(0);
  if (depth <= SOAKING_DEPTH && v128.any_true(waters)) {
    const alongX = gather(address(state, columnCount), columns);
    const alongZ = gather(address(state, 2 * columnCount), columns);
    currents = v128.and(i32x4.shr_s(hypot(alongX, alongZ), 8), i32x4.eq(basins, columns));
  }

  const word = get(sand, basin);
  const had = word & ((1 << BINDING_SHIFT) - 1);
  const amounts = sandLeaving(
    had,
    word >> BINDING_SHIFT,
    depth,
    v128.and(drops, isOpen),
    v128.and(outflows, isOpen),
    waters,
    v128.and(rooms, isOpen),
    currents,
  );
  if (!v128.any_true(amounts)) return 0;
  const isNearEdge = u32((column & 31) - 2) >= 28 || u32(((column >> 5) & 31) - 2) >= 28;
  give(i32x4.extract_lane(basins, 0), i32x4.extract_lane(amounts, 0), isNearEdge);
  give(i32x4.extract_lane(basins, 1), i32x4.extract_lane(amounts, 1), isNearEdge);
  give(i32x4.extract_lane(basins, 2), i32x4.extract_lane(amounts, 2), isNearEdge);
  give(i32x4.extract_lane(basins, 3), i32x4.extract_lane(amounts, 3), isNearEdge);
  const given = sumOf(amounts);
  set(sand, basin, select(had, word, depth > SOAKING_DEPTH || given === had) - given);
  return given;
}

/** A basin on a tile's edge may be given sand by two tiles at the same time. */
function give(basin: i32, amount: i32, mayBeOnEdge: bool): void {
  if (!mayBeOnEdge) increase(gains, basin, amount);
  else if (amount !== 0) atomic.add<i32>(address(gains, basin), amount);
}
