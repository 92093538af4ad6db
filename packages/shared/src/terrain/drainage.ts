/** Which way rain runs from each basin. It works on basins and not on a height field, so it passes under bridges and through caves. */
import { bedSpanOf } from '../sand/layer';
import { clamp } from '../vector';
import { fineBedIn } from '../voxels/voxels';
import { ceilingOf, END, floorOf } from '../water/slots';
import { ONE, SKY } from '../water/units';
import { DIRECTIONS, NONE } from '../world/grid';
import type { World } from '../world/world';

/** Heights are sorted in steps of this fraction of a voxel. */
const LEVELS_PER_VOXEL = 64;
/** Enough to round off terraces that are several columns wide. */
const SMOOTHING_PASSES = 10;
/** Smoothing moves the ground by less than half a voxel, so it removes no wall, notch or channel. */
const MAX_SMOOTHING = 0.45;

/**
 * Multiple flow directions over a priority flood. The world is flooded from its outlets, lowest first, which fills
 * each hollow up to its lowest rim. A basin then shares its rain among its lower neighbours, or on level ground
 * among those that are nearer to a way down.
 */
export class Drainage {
  /** The basins that drain to an outlet. Each comes after all those that it drains into. */
  readonly order: Int32Array;
  readonly columnOf: Int32Array;
  /** Each basin's height with the hollows filled, or NONE if it is sealed off. */
  private readonly level: Int32Array;
  /** How many steps over level ground each basin is from a way down. */
  private readonly distance: Int32Array;
  private readonly isOutlet: Uint8Array;
  /** The four columns beside each column, or NONE where there is a wall. */
  private readonly beside: Int32Array;

  constructor(private readonly world: World) {
    const { grid, basins } = world;
    this.columnOf = new Int32Array(basins.capacity).fill(NONE);
    this.distance = new Int32Array(basins.capacity);
    this.level = new Int32Array(basins.capacity).fill(NONE);
    this.isOutlet = new Uint8Array(basins.capacity);
    this.beside = new Int32Array(grid.columnCount * DIRECTIONS).fill(NONE);
    const columns: number[] = [];
    for (let column = 0; column < grid.columnCount; column++) {
      if (grid.isPadding(column)) continue;
      columns.push(column);
      for (let basin = column; basin !== END; basin = basins.next[basin]) this.columnOf[basin] = column;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const other = grid.beside(column, direction);
        if (other !== NONE && !grid.isPadding(other)) this.beside[column * DIRECTIONS + direction] = other;
      }
    }
    this.order = this.flood(outletsOf(world, columns), this.smoothGround(columns));
  }

  /** Visits the basins that one drains into. Each takes rain in proportion to its weight, which follows the slope. */
  forEachOutflow(basin: number, visit: (lower: number, weight: number, direction: number) => void): void {
    const { level, distance } = this;
    if (this.isOutlet[basin] || level[basin] === NONE) return;
    this.forEachNeighbour(basin, (other, direction) => {
      const weight = level[basin] - level[other] || distance[basin] - distance[other];
      if (weight > 0) visit(other, weight, direction);
    });
  }

  /**
   * Smooths the ground to recover each slope's direction. Voxels make terraces of a slope, whose steps face only along
   * the axes. A fine bed and sand have their true slopes already.
   */
  private smoothGround(columns: number[]): Float32Array {
    const { beside } = this;
    const floors = new Float32Array(this.world.grid.columnCount);
    for (const column of columns) floors[column] = this.floorOf(column);
    let [heights, smoothed] = [floors.slice(), floors.slice()];
    const terraced = columns.filter(
      (column) =>
        this.world.water.sand[column] === 0 &&
        (fineBedIn(this.world.voxels, column) !== floors[column] || floors[column] === 0),
    );
    for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
      for (const column of terraced) {
        let sum = heights[column];
        for (let direction = 0; direction < DIRECTIONS; direction++) {
          const other = beside[column * DIRECTIONS + direction];
          sum += heights[other === NONE ? column : other];
        }
        const floor = floors[column];
        smoothed[column] = clamp(sum / (DIRECTIONS + 1), floor - MAX_SMOOTHING, floor + MAX_SMOOTHING);
      }
      [heights, smoothed] = [smoothed, heights];
    }
    return heights;
  }

  private flood(outlets: number[], ground: Float32Array): Int32Array {
    const { level, distance } = this;
    const order = new Int32Array(level.length);
    const waiting: (number[] | undefined)[] = [];
    let [count, current, steps] = [0, 0, 0];
    const reach = (basin: number): void => {
      if (level[basin] !== NONE) return;
      const height = basin < ground.length ? ground[basin] : this.floorOf(basin);
      level[basin] = Math.max(current, Math.round((height + 1) * LEVELS_PER_VOXEL));
      if (level[basin] === current) distance[basin] = steps;
      (waiting[level[basin]] ??= []).push(basin);
    };
    for (const outlet of outlets) {
      this.isOutlet[outlet] = 1;
      reach(outlet);
    }
    for (; current < waiting.length; current++) {
      for (const basin of waiting[current] ?? []) {
        steps = distance[basin] + 1;
        order[count++] = basin;
        this.forEachNeighbour(basin, reach);
      }
    }
    return order.subarray(0, count);
  }

  private forEachNeighbour(basin: number, visit: (other: number, direction: number) => void): void {
    const { grid, basins } = this.world;
    const { shape, next } = basins;
    const column = this.columnOf[basin];
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const other = this.beside[column * DIRECTIONS + direction];
      if (other === NONE) continue;
      if (basin === column) visit(other, direction);
      // Only a column with a roof has links.
      if (next[column] === END && next[other] === END) continue;
      const side = grid.side(column, direction);
      const own = direction >> 1;
      for (let link = next[basins.firstLink + side]; link !== END; link = next[link]) {
        const far = shape[link + 1 - own];
        if (shape[link + own] === basin && !this.isChoked(basin, far)) visit(far, direction);
      }
    }
  }

  /** Whether sand has closed the opening between two linked basins. */
  private isChoked(a: number, b: number): boolean {
    const [spanA, spanB] = [bedSpanOf(this.world, a), bedSpanOf(this.world, b)];
    return Math.max(floorOf(spanA), floorOf(spanB)) >= Math.min(ceilingOf(spanA), ceilingOf(spanB));
  }

  /** Returns the height of a basin's bed, in voxels. */
  private floorOf(basin: number): number {
    return floorOf(bedSpanOf(this.world, basin)) / ONE;
  }
}

/**
 * Returns the columns where rain leaves. In a flat world they are the rim, as the land is taken to go on beyond it. On
 * a planet they are the initial sea, or the lowest ground.
 */
function outletsOf(world: World, columns: number[]): number[] {
  const {
    grid,
    spec: { planet },
  } = world;
  if (planet) {
    const ground = (column: number): number => floorOf(bedSpanOf(world, column)) / ONE;
    const lowest = columns.reduce((min, column) => Math.min(min, ground(column)), SKY);
    return columns.filter((column) => ground(column) < Math.max(planet.seaLevel, lowest + 1));
  }
  const [width, , depth] = grid.size;
  return columns.filter(
    (column) => grid.xOf(column) % (width - 1) === 0 || grid.zOf(column) % (depth - 1) === 0,
  );
}
