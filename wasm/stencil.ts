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
import { BATCH, ENDS_A, GATHERED, stepToB } from './batch';
import { beside, columnStep, directionBeyond, isInside, NONE } from './lib/grid';
import { copyBlock, TILE_CELLS } from './lib/halo';
import { WORD } from './lib/lanes';
import { address, get, getFour, set, setFour } from './lib/memory';
import { farBasin, firstSkyLink, isRoofed, isSkyLink, skyLinkInside, skyLinkToward } from './lib/slots';
import { crossed, HAS_OUTLETS, outletsOf, state, status } from './state';

export const OWN = 0;
export const BACK = 1;
export const AHEAD = 2;
export const PLUS_PARALLEL = 3;
export const MINUS_PARALLEL = 4;
export const PLUS_A = 5;
export const PLUS_B = 6;
export const MINUS_A = 7;
export const MINUS_B = 8;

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
    copyBlock(address(VELOCITIES, axis * TILE_CELLS), address(state, firstSkyLink(0, axis)));
    copyBlock(address(VOLUMES, axis * TILE_CELLS), address(crossed, firstSkyLink(0, axis)));
  }
}

/** Gathers the stencil of any link, which leads along an axis from basin a of one column to basin b of the next. */
export function readStencil(cell: i32, link: i32, columnA: i32, axis: i32, a: i32, b: i32): void {
  // Away from the tile's edges every direction is a constant, and the code has no branch.
  if (!isInside(columnA)) readAround(cell, link, columnA, axis, a, b, false);
  else if (axis === 0) readAround(cell, link, columnA, 0, a, b, true);
  else readAround(cell, link, columnA, 1, a, b, true);
}

function readAround(cell: i32, link: i32, columnA: i32, axis: i32, a: i32, b: i32, inside: bool): void {
  const columnB = inside ? columnA + columnStep(axis) : beside(columnA, axis);
  const onward = inside ? axis : directionBeyond(columnA, axis);
  readLink(cell, OWN, link, 1);
  readLink(cell, BACK, outletOf(columnA, a, axis + 2, inside), 1);
  readLink(cell, AHEAD, outletOf(columnB, b, onward, inside), 1);
  readBeside(cell, 1, columnA, axis, a, columnB, onward, b, inside);
  readBeside(cell, 3, columnA, axis, a, columnB, onward, b, inside);
}

/** Writes a link to one place of a stencil, and returns its V_to as it is counted there. NONE is a still link. */
function readLink(cell: i32, place: i32, link: i32, sign: i32): i32 {
  const volume = sign * get(crossed, link);
  set(address(VELOCITIES, offsetOf(place, GATHERED)), cell, sign * get(state, link));
  set(address(VOLUMES, offsetOf(place, GATHERED)), cell, volume);
  return volume;
}

/** 1 where the links in a direction lead outward, and else −1. */
function outward(direction: i32): i32 {
  return 1 - (direction & 2);
}

/** The link that stands for one side of a basin, or NONE. `skyLink` is that of the column's side. */
function mainOutlet(basin: i32, direction: i32, skyLink: i32): i32 {
  const usual = select(NONE, skyLink, isRoofed(basin));
  return select(get(outletsOf(basin), direction), usual, get(status, basin) & HAS_OUTLETS);
}

function outletOf(column: i32, basin: i32, direction: i32, inside: bool): i32 {
  const skyLink = inside ? skyLinkInside(column, direction) : skyLinkToward(column, direction);
  return mainOutlet(basin, direction, skyLink);
}

/** Reads the side that is so many quarter turns on. The end that takes in more leads to the parallel link. */
function readBeside(
  cell: i32,
  side: i32,
  columnA: i32,
  axis: i32,
  a: i32,
  columnB: i32,
  onward: i32,
  b: i32,
  inside: bool,
): void {
  const isRight = side === 1;
  const directionA = (axis + side) & 3;
  const directionB = (onward + side) & 3;
  const ofA = outletOf(columnA, a, directionA, inside);
  const ofB = outletOf(columnB, b, directionB, inside);
  const volumeA = readLink(cell, isRight ? PLUS_A : MINUS_A, ofA, outward(side) * outward(directionA));
  const volumeB = readLink(cell, isRight ? PLUS_B : MINUS_B, ofB, outward(side) * outward(directionB));
  const isByA = isRight ? volumeA <= volumeB : volumeA >= volumeB;

  const column = select(columnA, columnB, isByA);
  const direction = inside ? directionA : select(directionA, directionB, isByA);
  const source = inside ? column + columnStep(direction) : beside(column, direction);
  // Nothing enters at a wall, so no velocity is needed there.
  if (!inside && source === NONE) return;
  const outlet = select(ofA, ofB, isByA);
  const basin = select(farBasin(outlet, direction), source, isRoofed(outlet));
  const along = inside ? axis : (directionBeyond(column, direction) - side) & 3;
  const toward = select(along, along ^ 2, isByA);
  const skyLink = inside
    ? skyLinkInside(columnA + columnStep(direction), axis)
    : skyLinkToward(source, toward);
  const isOpen = i32(isSkyLink(ofA)) & i32(isSkyLink(ofB));
  const parallel = select(skyLink, mainOutlet(basin, toward, skyLink), isOpen);
  const place = isRight ? PLUS_PARALLEL : MINUS_PARALLEL;
  set(address(VELOCITIES, offsetOf(place, GATHERED)), cell, outward(along) * get(state, parallel));
}
