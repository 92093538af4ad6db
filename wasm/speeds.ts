// The speed of each column's water under the open sky, for the record of a flood. It is no part of a step.
// Twin: `velocityOf` in packages/shared/src/water/current.ts.
import { ONE, TICKS_PER_SECOND } from '../packages/shared/src/water/units';
import { headOf } from './basin';
import { deep, underFilm } from './coefficients';
import { beside, isInside, NONE, TILE, TILE_COLUMNS } from './lib/grid';
import { address, get } from './lib/memory';
import { readWord } from './lib/parameters';
import { ceilingOf, END, farBasin, floorOf, hasRoofs, nearBasin, skyLinkToward } from './lib/slots';
import { columnCount, next, shape, speeds, state } from './state';

const VELOCITY_UNIT: f64 = f64(TICKS_PER_SECOND) / f64(256 * ONE);

let minDepth: i32;
let metresPerSecond: f64;

export function readSpeedScale(): void {
  minDepth = readWord();
  const low = u64(u32(readWord()));
  metresPerSecond = reinterpret<f64>(low | (u64(readWord()) << 32));
}

/** Writes a float to `speeds` for each column. */
// @noinline
export function measureSpeeds(tile: i32): void {
  const isRoofed = hasRoofs(tile);
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    const speed = get(state, column) < minDepth ? 0 : speedOf(column, isRoofed);
    store<f32>(address(speeds, column), f32(speed * metresPerSecond));
  }
}

function speedOf(column: i32, isRoofed: bool): f64 {
  const depth = get(state, column);
  const most = min(depth, i32x4.extract_lane(deep, 0));
  let alongX: i64;
  let alongZ: i64;
  if (!isRoofed && isInside(column)) {
    const xLink = columnCount + column;
    const zLink = columnCount + xLink;
    alongX =
      discharge(xLink, column, column + 1, most, true) + discharge(xLink - 1, column - 1, column, most, true);
    alongZ =
      discharge(zLink, column, column + TILE, most, true) +
      discharge(zLink - TILE, column - TILE, column, most, true);
  } else {
    alongX = dischargeBySide(column, 0, most) + dischargeBySide(column, 2, most);
    alongZ = dischargeBySide(column, 1, most) + dischargeBySide(column, 3, most);
  }
  const toVelocity = VELOCITY_UNIT / 2 / f64(depth);
  const x = f64(alongX) * toVelocity;
  const z = f64(alongZ) * toVelocity;
  return sqrt<f64>(x * x + z * z);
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
