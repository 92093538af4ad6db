// The speed of each column's water under the open sky, for the record of a flood. It is no part of a step.
// Twin: `velocityOf` in packages/shared/src/water/current.ts.
import { ONE, TICKS_PER_SECOND } from '../packages/shared/src/water/units';
import { headOf } from './basin';
import { deep, underFilm } from './coefficients';
import { beside, hasSeam, NONE, TILE_COLUMNS } from './lib/grid';
import { cellOf, cellStep, centreBlock, copyBlock, FIELD_BYTES, TILE_CELLS } from './lib/halo';
import { add, choose, LANES, max4, min4, splat, sub } from './lib/lanes';
import { address, get, getFour, setFour } from './lib/memory';
import { readWord } from './lib/parameters';
import {
  ceilingOf,
  END,
  farBasin,
  firstSkyLink,
  floorOf,
  floorsOf,
  nearBasin,
  skyLinkToward,
} from './lib/slots';
import { next, shape, speeds, state } from './state';

const VELOCITY_UNIT: f64 = f64(TICKS_PER_SECOND) / f64(256 * ONE);

const SPANS = memory.data(FIELD_BYTES, 16);
const WATERS = memory.data(FIELD_BYTES, 16);
/** These have a field for the sky links along x, and then one for those along z. */
const VELOCITIES = memory.data(2 * FIELD_BYTES, 16);
const CHAINS = memory.data(2 * FIELD_BYTES, 16);

let minDepth: i32;
let metresPerSecond: f64;

export function readSpeedScale(): void {
  minDepth = readWord();
  const low = u64(u32(readWord()));
  metresPerSecond = reinterpret<f64>(low | (u64(readWord()) << 32));
}

/**
 * Writes a float to `speeds` for each column. All columns go first, as though the world were open and flat. Then those that
 * a roofed link or a seam may touch are measured again.
 */
// @noinline
export function measureSpeeds(tile: i32): void {
  centreBlock(tile);
  copyBlock(SPANS, shape);
  copyBlock(WATERS, state);
  for (let axis = 0; axis < 2; axis++) {
    copyBlock(address(VELOCITIES, axis * TILE_CELLS), address(state, firstSkyLink(0, axis)));
    copyBlock(address(CHAINS, axis * TILE_CELLS), address(next, firstSkyLink(0, axis)));
  }
  const isAtSeam = splat(-i32(hasSeam(tile)));
  for (let i = 0; i < TILE_COLUMNS; i += LANES) {
    const first = tile * TILE_COLUMNS + i;
    const cell = cellOf(i);
    const isDeepEnough = i32x4.ge_s(getFour(WATERS, cell), splat(minDepth));
    setFour(speeds, first, v128.any_true(isDeepEnough) ? v128.and(openSpeeds(cell), isDeepEnough) : splat(0));
    const isTouched = v128.or(isAtSeam, v128.or(hasChain(cell, 0), hasChain(cell, 1)));
    for (let lanes = i32x4.bitmask(v128.and(isTouched, isDeepEnough)); lanes !== 0; lanes &= lanes - 1)
      measureColumn(first + ctz(lanes));
  }
}

/** Whether four columns have a roofed link on either side along an axis. */
function hasChain(cell: i32, axis: i32): v128 {
  const chains = address(CHAINS, axis * TILE_CELLS);
  return i32x4.ne(v128.or(getFour(chains, cell), getFour(chains, cell - cellStep(axis))), splat(END));
}

/** The speeds of four columns by their sky links. A double holds each discharge exactly, so they match `measureColumn`. */
function openSpeeds(cell: i32): v128 {
  const depths = getFour(WATERS, cell);
  const most = min4(depths, deep);
  const east = carriedDepths(cell, 0, most);
  const west = carriedDepths(cell - cellStep(0), 0, most);
  const south = carriedDepths(cell, 1, most);
  const north = carriedDepths(cell - cellStep(1), 1, most);
  const low = speedsOfTwo(cell, depths, east, west, south, north);
  const high = speedsOfTwo(cell + 2, upper(depths), upper(east), upper(west), upper(south), upper(north));
  return i32x4.shuffle(low, high, 0, 1, 4, 5);
}

function upper(values: v128): v128 {
  return i32x4.shuffle(values, values, 2, 3, 2, 3);
}

/** The depth that four sky links carry, whose ends a begin at a cell. It counts no more than `most`. */
function carriedDepths(a: i32, axis: i32, most: v128): v128 {
  const b = a + cellStep(axis);
  const floorA = floorsOf(getFour(SPANS, a));
  const floorB = floorsOf(getFour(SPANS, b));
  const isForward = i32x4.gt_s(getFour(VELOCITIES, axis * TILE_CELLS + a), splat(0));
  const top = choose(isForward, add(floorA, getFour(WATERS, a)), add(floorB, getFour(WATERS, b)));
  const carried = sub(top, max4(floorA, floorB));
  return v128.and(min4(carried, most), i32x4.gt_s(carried, underFilm));
}

/** It reads and fills the two low lanes. */
function speedsOfTwo(cell: i32, depths: v128, east: v128, west: v128, south: v128, north: v128): v128 {
  const toVelocity = f64x2.div(f64x2.splat(VELOCITY_UNIT / 2), f64x2.convert_low_i32x4_s(depths));
  const x = f64x2.mul(dischargesOfTwo(cell, 0, east, west), toVelocity);
  const z = f64x2.mul(dischargesOfTwo(cell, 1, south, north), toVelocity);
  const speed = f64x2.sqrt(f64x2.add(f64x2.mul(x, x), f64x2.mul(z, z)));
  return f32x4.demote_f64x2_zero(f64x2.mul(speed, f64x2.splat(metresPerSecond)));
}

/** The sum of the discharges through opposite sides, given the depths that those carry. */
function dischargesOfTwo(cell: i32, axis: i32, ahead: v128, behind: v128): v128 {
  const velocities = address(VELOCITIES, axis * TILE_CELLS);
  return f64x2.add(
    productsOfTwo(getFour(velocities, cell), ahead),
    productsOfTwo(getFour(velocities, cell - cellStep(axis)), behind),
  );
}

function productsOfTwo(a: v128, b: v128): v128 {
  return f64x2.mul(f64x2.convert_low_i32x4_s(a), f64x2.convert_low_i32x4_s(b));
}

// @noinline
function measureColumn(column: i32): void {
  const depth = get(state, column);
  const most = min(depth, i32x4.extract_lane(deep, 0));
  const toVelocity = VELOCITY_UNIT / 2 / f64(depth);
  const x = f64(dischargeBySide(column, 0, most) + dischargeBySide(column, 2, most)) * toVelocity;
  const z = f64(dischargeBySide(column, 1, most) + dischargeBySide(column, 3, most)) * toVelocity;
  store<f32>(address(speeds, column), f32(sqrt<f64>(x * x + z * z) * metresPerSecond));
}

function dischargeBySide(column: i32, direction: i32, most: i32): i64 {
  const skyLink = skyLinkToward(column, direction);
  if (skyLink === NONE) return 0;
  const other = beside(column, direction);
  const isOwn = direction < 2;
  let sum = discharge(skyLink, isOwn ? column : other, isOwn ? other : column, most, true);
  for (let link = get(next, skyLink); link !== END; link = get(next, link))
    if (nearBasin(link, direction) === column)
      sum += discharge(link, nearBasin(link, 0), farBasin(link, 0), most, false);
  return sum;
}

/** The discharge through a link from basin a to basin b, counting no more depth than `most`. */
function discharge(link: i32, a: i32, b: i32, most: i32, isSky: bool): i64 {
  const velocity = get(state, link);
  const spanA = get(shape, a);
  const spanB = get(shape, b);
  const span = select(spanA, spanB, velocity > 0);
  const water = get(state, select(a, b, velocity > 0));
  const top = isSky
    ? floorOf(span) + water
    : min(headOf(span, water), min(ceilingOf(spanA), ceilingOf(spanB)));
  const carried = top - max(floorOf(spanA), floorOf(spanB));
  return i64(velocity) * select(0, min(carried, most), carried <= i32x4.extract_lane(underFilm, 0));
}
