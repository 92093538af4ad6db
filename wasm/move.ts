// The end of pass 2: each basin takes the V_to of its links, and notes what pass 1 needs of it.
// Twin: packages/shared/src/water/step/move.ts.
import { headOf, nextTight } from './basin';
import { beside, edgeColumn, edgeStride, isSeam, NONE, TILE, TILE_COLUMNS } from './lib/grid';
import { cellOf, ROW } from './lib/halo';
import { add, LANES, splat, sub } from './lib/lanes';
import { get, getFour, increase, set, setFour } from './lib/memory';
import { beginWalk, skyLinkOf, takeLink } from './lib/roofs';
import { ALONG_X, ALONG_Z, copyLinks, findRoofedLinks, haveRoofedLinks } from './lib/sides';
import { ceilingOf, END, farBasin, floorOf, timerOf } from './lib/slots';
import {
  crossed,
  HAS_OUTLETS,
  IS_ON_SEAM,
  IS_TIGHT,
  markDirty,
  next,
  outletsOf,
  shape,
  state,
  status,
  WAS_TIGHT,
} from './state';

const LANE_BITS = memory.data<i32>([1, 2, 4, 8], 16);

/** A basin with only sky links has no more than four, and fewer count as four. So its status can be 0. */
export function move(tile: i32): void {
  copyLinks(crossed, tile);
  const hasRoofs = findRoofedLinks(tile);
  let changed = splat(0);
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const column = tile * TILE_COLUMNS + i;
    const cell = cellOf(i);
    let gain = add(
      sub(getFour(ALONG_X, cell - 1), getFour(ALONG_X, cell)),
      sub(getFour(ALONG_Z, cell - ROW), getFour(ALONG_Z, cell)),
    );
    let walked = 0;
    if (hasRoofs) {
      walked = haveRoofedLinks(cell) | i32x4.bitmask(i32x4.ne(getFour(next, column), splat(END)));
      gain = v128.and(gain, i32x4.eq(v128.and(splat(walked), getFour(LANE_BITS, 0)), splat(0)));
    }
    const before = getFour(state, column);
    setFour(state, column, add(before, gain));
    setFour(crossed, column, before);
    setFour(status, column, splat(0));
    changed = v128.or(changed, gain);
    for (; walked !== 0; walked &= walked - 1) if (moveIntoColumn(column + ctz(walked))) markDirty(tile);
  }
  if (v128.any_true(changed)) markDirty(tile);
  for (let direction = 0; direction < 4; direction++) if (isSeam(tile, direction)) markSeam(tile, direction);
}

function markSeam(tile: i32, direction: i32): void {
  for (let i = 0; i < TILE; i++) {
    const column = tile * TILE_COLUMNS + edgeColumn(direction) + i * edgeStride(direction);
    set(status, column, get(status, column) | IS_ON_SEAM);
  }
}

/** Ranks links by their V_to. Of those that carry nothing, one that moves comes first. */
function strengthOf(link: i32): i32 {
  return 2 * abs(get(crossed, link)) + i32(get(state, link) !== 0);
}

/** The status of the basin at hand, as far as its sides have been read. */
let found: i32;

/** Finds the outlet of one side of a basin, adds to its status, and returns the V_to of that side. */
function readSide(column: i32, basin: i32, direction: i32, floor: i32, head: i32): i32 {
  let outlet = select(skyLinkOf(direction), NONE, basin === column);
  let strongest = 0;
  let volume = 0;
  if (outlet !== NONE) {
    strongest = strengthOf(outlet);
    volume = get(crossed, outlet);
    found += i32(head > max(floor, floorOf(get(shape, beside(column, direction)))));
  }
  for (let link = takeLink(basin, direction); link !== END; link = takeLink(basin, direction)) {
    const strength = strengthOf(link);
    outlet = select(link, outlet, strength > strongest);
    strongest = max(strength, strongest);
    volume += get(crossed, link);
    const isWet = head > max(floor, floorOf(get(shape, farBasin(link, direction))));
    found = (found + i32(isWet)) | select(HAS_OUTLETS, 0, strength !== 0);
  }
  set(outletsOf(basin), direction, outlet);
  return volume;
}

/** Moves the water of each basin in a column, and finds its outlets. Returns whether anything changed. */
function moveIntoColumn(column: i32): bool {
  beginWalk(column);
  let changed = 0;
  let basin = column;
  do {
    const span = get(shape, basin);
    const floor = floorOf(span);
    const head = headOf(span, get(state, basin));
    found = 0;
    const gain =
      readSide(column, basin, 2, floor, head) +
      readSide(column, basin, 3, floor, head) -
      readSide(column, basin, 0, floor, head) -
      readSide(column, basin, 1, floor, head);
    set(crossed, basin, get(state, basin));
    increase(state, basin, gain);
    set(status, basin, found);
    changed |= gain;
    if (basin !== column) changed |= updateTimer(basin, headOf(span, get(state, basin)), ceilingOf(span));
  } while ((basin = get(next, basin)) !== END);
  return changed !== 0;
}

/** Returns the bits of the timer that changed. */
function updateTimer(basin: i32, head: i32, ceiling: i32): i32 {
  const before = get(state, timerOf(basin));
  const after = nextTight(before, head, ceiling);
  set(state, timerOf(basin), after);
  increase(status, basin, i32(after > 0) * IS_TIGHT + i32(before > 0) * WAS_TIGHT);
  return before ^ after;
}
