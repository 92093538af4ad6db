/** Where rain would run: over basins and not over a height field, so it passes under bridges and through caves. */
import type { Vec3 } from '../vector';
import { END, floorOf } from '../water/slots';
import { ONE, SKY } from '../water/units';
import { DIRECTIONS, NONE } from '../world/grid';
import type { World } from '../world/world';

/** A stream line is one column wide, and a click is not that exact. */
const SPOT_RADIUS = 3;
/** On a flat valley floor stream lines run side by side, so the spot reaches across it, up to this far each way. */
const FLOOR_REACH = 24;

export interface Watershed {
  /** The columns whose rain passes the spot. */
  catchment: number[];
  /** The columns on the way down from it, in order. */
  course: number[];
}

export function traceWatershed(world: World, [x, y, z]: Vec3): Watershed {
  const { grid, basins } = world;
  const { order, downhill, columnOf } = findDrainage(world);
  const spot = grid.columnAt(x, z);
  const start = basins.basinOver(spot, y);
  const course: number[] = [];
  for (let basin = start; basin !== NONE; basin = downhill[basin]) course.push(columnOf[basin]);

  const passes = new Uint8Array(basins.capacity);
  const basinAt = (dx: number, dz: number): number => {
    const column = grid.columnFrom(spot, dx, dz);
    return column === NONE ? start : basins.basinOver(column, y);
  };
  for (let dz = -SPOT_RADIUS; dz <= SPOT_RADIUS; dz++) {
    for (let dx = -SPOT_RADIUS; dx <= SPOT_RADIUS; dx++) {
      if (dx * dx + dz * dz <= SPOT_RADIUS * SPOT_RADIUS) passes[basinAt(dx, dz)] = 1;
    }
  }
  const ahead = course[Math.min(2 * SPOT_RADIUS, course.length - 1)];
  const [alongX, alongZ] = grid.chartAround(spot)(ahead);
  const longer = Math.max(Math.abs(alongX), Math.abs(alongZ), 1);
  const bed = floorOf(basins.shape[start]);
  for (const side of [-1, 1]) {
    for (let away = side; Math.abs(away) <= FLOOR_REACH; away += side) {
      const basin = basinAt(Math.round((away * alongZ) / longer), Math.round((-away * alongX) / longer));
      if (Math.abs(floorOf(basins.shape[basin]) - bed) > 2 * ONE) break;
      passes[basin] = 1;
    }
  }
  // A basin comes after the one that it drains into.
  for (const basin of order) if (downhill[basin] !== NONE) passes[basin] |= passes[downhill[basin]];
  return { catchment: order.filter((basin) => basin < grid.columnCount && passes[basin] === 1), course };
}

/**
 * Floods the world from its outlets, lowest first, and notes what each basin was reached from. A hollow is thereby
 * taken as full, and crossed by the shortest way to its lowest rim.
 */
function findDrainage(world: World): { order: number[]; downhill: Int32Array; columnOf: Int32Array } {
  const { grid, basins } = world;
  const { shape, next } = basins;
  const downhill = new Int32Array(basins.capacity).fill(NONE);
  const columnOf = new Int32Array(basins.capacity).fill(NONE);
  const waiting = Array.from({ length: grid.size[1] + 1 }, (): number[] => []);
  let level = 0;
  const reach = (basin: number, column: number, from: number): void => {
    const floor = floorOf(shape[basin]) / ONE;
    if (columnOf[basin] !== NONE || floor === SKY) return;
    columnOf[basin] = column;
    downhill[basin] = from;
    waiting[Math.max(level, floor)].push(basin);
  };
  const tiles = Array.from({ length: grid.tileCount }, (_, tile) => grid.columnsOf(tile));
  for (const column of outletsOf(world, tiles.flat())) reach(column, column, NONE);

  for (; level < waiting.length; level++) {
    for (const basin of waiting[level]) {
      const column = columnOf[basin];
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const side = grid.side(column, direction);
        if (side === NONE) continue;
        const [other, own] = [grid.beside(column, direction), direction >> 1];
        if (basin === column) reach(other, other, basin);
        for (let link = next[basins.firstLink + side]; link !== END; link = next[link]) {
          if (shape[link + own] === basin) reach(shape[link + 1 - own], other, basin);
        }
      }
    }
  }
  // A sealed cave is never reached, and its way down is where it is.
  for (const column of tiles.flat())
    for (let basin = next[column]; basin !== END; basin = next[basin]) columnOf[basin] = column;
  return { order: waiting.flat(), downhill, columnOf };
}

/** The rim, as the land is taken to go on beyond it. On a planet it is the sea that it started with, or its lowest ground. */
function outletsOf({ grid, basins, charter: { planet } }: World, columns: number[]): number[] {
  if (planet) {
    const ground = (column: number): number => floorOf(basins.shape[column]) / ONE;
    const lowest = columns.reduce((least, column) => Math.min(least, ground(column)), SKY);
    return columns.filter((column) => ground(column) < Math.max(planet.seaLevel, lowest + 1));
  }
  const [width, , depth] = grid.size;
  return columns.filter(
    (column) => grid.xOf(column) % (width - 1) === 0 || grid.zOf(column) % (depth - 1) === 0,
  );
}
