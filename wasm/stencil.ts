// Finds the flow around links, and writes it to the batch. Twin: packages/shared/src/water/step/stencil.ts.
import {
  AHEAD_VELOCITY,
  AHEAD_VOLUME,
  BACK_VELOCITY,
  BACK_VOLUME,
  LEFT_INWARD,
  LEFT_VELOCITY,
  LEFT_VOLUME,
  RIGHT_INWARD,
  RIGHT_VELOCITY,
  RIGHT_VOLUME,
  VELOCITY,
} from './batch';
import { beside, directionBeyond, NONE } from './lib/grid';
import { cellStep, copyBlock, FIELD_BYTES } from './lib/halo';
import { add, max4, splat } from './lib/lanes';
import { address, get, getFour, set, setFour } from './lib/memory';
import { farBasin, firstSkyLink, isSkyLink, skyLinkToward } from './lib/slots';
import { crossed, HAS_OUTLETS, outletsOf, state, status } from './state';

/** The velocity and the V_to of the sky links around a tile: a field along x, and then one along z. */
const VELOCITIES = memory.data(2 * FIELD_BYTES, 16);
const VOLUMES = memory.data(2 * FIELD_BYTES, 16);

export function copySkyLinks(): void {
  for (let axis = 0; axis < 2; axis++) {
    copyBlock(VELOCITIES + axis * FIELD_BYTES, address(state, firstSkyLink(0, axis)));
    copyBlock(VOLUMES + axis * FIELD_BYTES, address(crossed, firstSkyLink(0, axis)));
  }
}

/** Reads four sky links from those copies, as though no roof or seam were near. */
export function readOpenStencil(i: i32, cell: i32, axis: i32): void {
  const on = cellStep(axis);
  const aside = cellStep(1 - axis);
  const velocities = address(VELOCITIES + axis * FIELD_BYTES, cell);
  const volumes = address(VOLUMES + axis * FIELD_BYTES, cell);
  setFour(VELOCITY, i, getFour(velocities, 0));
  setFour(BACK_VELOCITY, i, getFour(velocities, -on));
  setFour(AHEAD_VELOCITY, i, getFour(velocities, on));
  setFour(BACK_VOLUME, i, meanInflows(sumAlong(volumes, -on, on)));
  setFour(AHEAD_VOLUME, i, meanInflows(i32x4.neg(sumAlong(volumes, 0, on))));

  const crossVelocities = address(VELOCITIES + (1 - axis) * FIELD_BYTES, cell);
  const crossVolumes = address(VOLUMES + (1 - axis) * FIELD_BYTES, cell);
  // The side toward + is the right of a link along x, and the left of one along z.
  setFour(axis ? LEFT_VELOCITY : RIGHT_VELOCITY, i, getFour(velocities, aside));
  setFour(axis ? LEFT_VOLUME : RIGHT_VOLUME, i, meanInflows(i32x4.neg(sumAlong(crossVolumes, 0, on))));
  setFour(axis ? LEFT_INWARD : RIGHT_INWARD, i, i32x4.neg(sumAlong(crossVelocities, 0, on)));
  setFour(axis ? RIGHT_VELOCITY : LEFT_VELOCITY, i, getFour(velocities, -aside));
  setFour(axis ? RIGHT_VOLUME : LEFT_VOLUME, i, meanInflows(sumAlong(crossVolumes, -aside, on)));
  setFour(axis ? RIGHT_INWARD : LEFT_INWARD, i, sumAlong(crossVelocities, -aside, on));
}

function sumAlong(field: usize, from: i32, step: i32): v128 {
  return add(getFour(field, from), getFour(field, from + step));
}

function meanInflows(sum: v128): v128 {
  return i32x4.shr_s(max4(sum, splat(0)), 1);
}

/** The link that stands for one side of a basin, or NONE. */
function mainOutlet(column: i32, basin: i32, direction: i32): i32 {
  if (get(status, basin) & HAS_OUTLETS) return get(outletsOf(basin), direction);
  return basin === column ? skyLinkToward(column, direction) : NONE;
}

/** An outlet's word in an array, counted outward. */
function outward(array: usize, link: i32, direction: i32): i32 {
  return select(0, (1 - (direction & 2)) * get(array, link), link === NONE);
}

function meanInflow(first: i32, second: i32): i32 {
  return max(0, -first - second) >> 1;
}

/** Reads any link, which leads along an axis from basin a of one column to basin b of the next. */
export function readStencil(i: i32, link: i32, columnA: i32, axis: i32, a: i32, columnB: i32, b: i32): void {
  // Where the axis is a constant, so is every direction in each of these calls.
  if (directionBeyond(columnA, axis) === axis) readAround(i, link, columnA, axis, a, columnB, axis, b);
  else readAround(i, link, columnA, axis, a, columnB, 1 - axis, b);
}

function readAround(
  i: i32,
  link: i32,
  columnA: i32,
  axis: i32,
  a: i32,
  columnB: i32,
  onward: i32,
  b: i32,
): void {
  const back = mainOutlet(columnA, a, axis + 2);
  const ahead = mainOutlet(columnB, b, onward);
  set(VELOCITY, i, get(state, link));
  set(BACK_VOLUME, i, meanInflow(outward(crossed, back, 2), -get(crossed, link)));
  set(BACK_VELOCITY, i, -outward(state, back, 2));
  set(AHEAD_VOLUME, i, meanInflow(outward(crossed, ahead, 0), get(crossed, link)));
  set(AHEAD_VELOCITY, i, outward(state, ahead, 0));
  readBeside(i, 1, columnA, axis, a, columnB, onward, b);
  readBeside(i, 3, columnA, axis, a, columnB, onward, b);
}

function readBeside(
  i: i32,
  side: i32,
  columnA: i32,
  axis: i32,
  a: i32,
  columnB: i32,
  onward: i32,
  b: i32,
): void {
  const directionA = (axis + side) & 3;
  const directionB = (onward + side) & 3;
  const ofA = mainOutlet(columnA, a, directionA);
  const ofB = mainOutlet(columnB, b, directionB);
  const volumeA = outward(crossed, ofA, directionA);
  const volumeB = outward(crossed, ofB, directionB);
  const volume = meanInflow(volumeA, volumeB);
  const isOpen = isSkyLink(ofA) && isSkyLink(ofB);
  let velocity = 0;
  if (volume > 0 && volumeA <= volumeB)
    velocity = parallelVelocity(columnA, directionA, ofA, 4 - side, isOpen);
  else if (volume > 0) velocity = -parallelVelocity(columnB, directionB, ofB, 6 - side, isOpen);
  set(side === 1 ? RIGHT_VOLUME : LEFT_VOLUME, i, volume);
  set(side === 1 ? RIGHT_VELOCITY : LEFT_VELOCITY, i, velocity);
  const inward = -outward(state, ofA, directionA) - outward(state, ofB, directionB);
  set(side === 1 ? RIGHT_INWARD : LEFT_INWARD, i, inward);
}

/** Follows an outlet to the basin beyond, turns there, and returns the outward velocity on that side. */
function parallelVelocity(column: i32, direction: i32, outlet: i32, turns: i32, isOpen: bool): i32 {
  const source = beside(column, direction);
  const basin = isSkyLink(outlet) ? source : farBasin(outlet, direction);
  const toward = (directionBeyond(column, direction) + turns) & 3;
  return outward(state, isOpen ? skyLinkToward(source, toward) : mainOutlet(source, basin, toward), toward);
}
