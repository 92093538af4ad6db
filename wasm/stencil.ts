// The flow around links. Twin: packages/shared/src/water/step/stencil.ts.
//
// A stencil here is the velocity and the V_to of nine links, each counted the way that its arrow points:
//
//                    · PLUS_PARALLEL → ·
//                    ↑ PLUS_A          ↑ PLUS_B
//          · BACK →  a      OWN →      b  AHEAD → ·
//                    ↑ MINUS_A         ↑ MINUS_B
//                    · MINUS_PARALLEL → ·
//
// The plus side of an open link lies toward +x or +z, and that of a gathered link is its right.
import { BASINS, BATCH, COLUMNS, ENDS_A, FACINGS, GATHERED, LINKS, stepToB } from './batch';
import { beside, directionBeyond } from './lib/grid';
import { copyBlock, TILE_CELLS } from './lib/halo';
import { add, LANES, negated, negatedWhere, splat, WORD } from './lib/lanes';
import { address, gather, get, getFour, set, setFour } from './lib/memory';
import { farBasin, firstSkyLink, isRoofed, skyLinkToward } from './lib/slots';
import { crossed, firstPair, mainOutlet, mainOutlets, status } from './state';

export const OWN = 0;
export const BACK = 1;
export const AHEAD = 2;
export const PLUS_PARALLEL = 3;
export const MINUS_PARALLEL = 4;
export const PLUS_A = 5;
export const PLUS_B = 6;
export const MINUS_A = 7;
export const MINUS_B = 8;

/** The quarter turns from the way that a link leads to each of its sides. */
const RIGHT = 1;
const LEFT = 3;

/** Each has the sky links of a tile and its halo along x, then those along z, and then a batch for each place. */
export const VELOCITIES = memory.data((2 * TILE_CELLS + 9 * BATCH) * WORD, 16);
export const VOLUMES = memory.data((2 * TILE_CELLS + 9 * BATCH) * WORD, 16);

/** How far one place of a link's stencil lies from the cell of its end a. */
function offsetOf(place: i32, layout: i32): i32 {
  if (layout === GATHERED) return 2 * TILE_CELLS + place * BATCH - ENDS_A;
  const on = i32(place === AHEAD || place === PLUS_B || place === MINUS_B) - i32(place === BACK);
  const aside = i32(place === PLUS_PARALLEL) - i32(place === MINUS_PARALLEL || place >= MINUS_A);
  const axis = place < PLUS_A ? layout : 1 - layout;
  return axis * TILE_CELLS + on * stepToB(layout) + aside * stepToB(1 - layout);
}

/** One place in the stencils of four links, whose ends a begin at a cell. */
export function around(field: usize, place: i32, a: i32, layout: i32): v128 {
  return getFour(address(field, offsetOf(place, layout)), a);
}

export function setAround(field: usize, place: i32, a: i32, values: v128): void {
  setFour(address(field, offsetOf(place, GATHERED)), a, values);
}

/** Makes the stencils of a tile's sky links, as though no roof or seam were near. */
export function copySkyLinks(): void {
  for (let axis = 0; axis < 2; axis++) {
    copyBlock(address(VELOCITIES, axis * TILE_CELLS), address(status, firstSkyLink(0, axis)));
    copyBlock(address(VOLUMES, axis * TILE_CELLS), address(crossed, firstSkyLink(0, axis)));
  }
}

/** For each gathered end, its outlet on the right; and then for each, that on the left. */
const SIDE_OUTLETS = memory.data(4 * BATCH * WORD, 16);
/** The sides by which water enters. Each is the index in SIDE_OUTLETS of the end that takes in more. */
const INFLOWS = memory.data(2 * BATCH * WORD, 16);

/** Reads the stencils of the first `count` gathered links, under roofs and across seams as in the open. */
// @noinline
export function gatherStencils(count: i32): void {
  for (let i = 0; i < count; i += LANES) {
    readLinks(i, OWN, getFour(LINKS, i), splat(0));
    readLinks(i, BACK, outletsToward(i, 2), splat(0));
    readLinks(i, AHEAD, outletsToward(BATCH + i, 0), splat(0));
  }
  for (let i = 0; i < count; i += LANES) {
    readSide(i, PLUS_A, 0, RIGHT);
    readSide(i, MINUS_A, 0, LEFT);
    readSide(i, PLUS_B, BATCH, RIGHT);
    readSide(i, MINUS_B, BATCH, LEFT);
  }
  let inflows = 0;
  for (let i = 0; i < count; i++) inflows = listInflow(listInflow(inflows, i, RIGHT), i, LEFT);
  for (let inflow = 0; inflow < inflows; inflow++) readParallel(get(INFLOWS, inflow));
}

/** The gathered words of one place. */
function gathered(field: usize, place: i32): usize {
  return address(field, ENDS_A + offsetOf(place, GATHERED));
}

/** The outlets of four ends, so many quarter turns on from the way that they face. */
function outletsToward(end: i32, turns: i32): v128 {
  return mainOutlets(getFour(BASINS, end), v128.and(add(getFour(FACINGS, end), splat(turns)), splat(3)));
}

/** NONE reads as a still link. */
function readLinks(i: i32, place: i32, links: v128, isReversed: v128): void {
  setFour(gathered(VELOCITIES, place), i, negatedWhere(isReversed, gather(status, links)));
  setFour(gathered(VOLUMES, place), i, negatedWhere(isReversed, gather(crossed, links)));
}

/** Links lead to the right of an end that faces +x, and to the left of one that faces +z. */
function readSide(i: i32, place: i32, firstEnd: i32, side: i32): void {
  const links = outletsToward(firstEnd + i, side);
  setFour(address(SIDE_OUTLETS, (side - RIGHT) * BATCH + firstEnd), i, links);
  readLinks(i, place, links, negated(getFour(address(FACINGS, firstEnd), i)));
}

/** Writes an entry in any case, and keeps it only if water enters by that side. Returns the length of the list. */
function listInflow(length: i32, i: i32, side: i32): i32 {
  const outward = side === RIGHT ? 1 : -1;
  const ofA = outward * get(gathered(VOLUMES, side === RIGHT ? PLUS_A : MINUS_A), i);
  const ofB = outward * get(gathered(VOLUMES, side === RIGHT ? PLUS_B : MINUS_B), i);
  set(INFLOWS, length, (side - RIGHT + i32(ofA > ofB)) * BATCH + i);
  return length + i32(ofA + ofB < -1);
}

/** Follows a side's outlet to the basin beyond, turns toward the link's other end, and reads the velocity there. */
function readParallel(inflow: i32): void {
  const end = inflow & (2 * BATCH - 1);
  const side = select(RIGHT, LEFT, inflow === end);
  const column = get(COLUMNS, end);
  const direction = (get(FACINGS, end) + side) & 3;
  const source = beside(column, direction);
  const along = (directionBeyond(column, direction) - side) & 3;
  const toward = along ^ select(0, 2, end < BATCH);
  const outlet = get(SIDE_OUTLETS, inflow);
  // Two sky links lead to two sky basins, so the parallel link is the sky link, whatever flows under it.
  const isOpen = max(u32(outlet), u32(get(SIDE_OUTLETS, inflow ^ BATCH))) < u32(firstPair);
  // A load whose result goes unused reads a word that is in the cache already.
  const basin = select(farBasin(max(outlet, firstPair), direction), source, isRoofed(outlet));
  const parallel = select(
    skyLinkToward(source, toward),
    mainOutlet(select(0, basin, isOpen), toward),
    isOpen,
  );
  const velocities = select(
    gathered(VELOCITIES, PLUS_PARALLEL),
    gathered(VELOCITIES, MINUS_PARALLEL),
    side === RIGHT,
  );
  set(velocities, end & (BATCH - 1), (1 - (along & 2)) * get(status, parallel));
}
