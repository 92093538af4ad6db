/**
 * Least-cost breaching. A survey sees the top of a road and not the culvert under it, and averaging pixels closes a
 * narrow gorge. Either leaves a pit that holds water which really drains. Channels run along the axes, as water does.
 */
import { eachNeighbour } from './neighbours';

/** Depths are in the unit of the heights. */
export interface BreachLimits {
  /** A pit that needs a shallower cut than this is a puddle, and stays. */
  minDepth: number;
  /** A pit that needs a deeper cut is real, such as a quarry. */
  maxDepth: number;
  /** The longest channel, in columns. A level floor of more than this squared is the surface of a lake, and stays. */
  maxLength: number;
  /** A column's width in the unit of the heights, if that is known. It lets the limits give way in a gorge. */
  columnWidth?: number;
}

/** In columns, with those in a gorge. */
const LONGEST_CHANNEL = 200;
/** A column is in a gorge if the ground beside it rises at this slope. A wall counts for no more than the second. */
const [GORGE_SLOPE, STEEPEST_WALL] = [0.25, 2];
/** All searches together visit at most so many columns, and so many more for each of the map's. Later pits stay. */
const [VISITS, VISITS_PER_COLUMN] = [1_000_000, 32];

/** Allows a cut of 5 m by 100 m, or of a quarter of a column by 8 columns where that is more. */
export function breachLimits(metresPerColumn: number, metresPerUnit = 1): BreachLimits {
  return {
    minDepth: 0.1 / metresPerUnit,
    maxDepth: Math.max(5, metresPerColumn / 4) / metresPerUnit,
    maxLength: Math.min(Math.max(Math.round(100 / metresPerColumn), 8), LONGEST_CHANNEL),
    columnWidth: metresPerColumn / metresPerUnit,
  };
}

/** A column costs 1, and this much more for a cut of the greatest depth. Whole costs let the search use a bucket queue. */
const COST_STEPS = 64;

/**
 * Cuts the cheapest channel from each false pit to lower ground or the rim, in place, and returns how many it cut.
 * `heights` is row by row, with −Infinity beyond the data. Pits at or under `seaLevel` are left.
 */
export function breachPits(
  heights: Float64Array,
  width: number,
  limits: BreachLimits,
  seaLevel = -Infinity,
): number {
  const breacher = new Breacher(heights, width, limits);
  // The lowest pit goes first, so that those upstream can drain into its channel.
  const pits = breacher.findPits().sort((a, b) => heights[a[0]] - heights[b[0]]);
  return pits.filter((floor) => heights[floor[0]] > seaLevel && breacher.breach(floor)).length;
}

class Breacher {
  private readonly steps: number[];
  /** The number of the last search that reached each column, the column that it came from, and its path's length. */
  private readonly reachedBy: Int32Array;
  private readonly previous: Int32Array;
  private readonly length: Uint16Array;
  /** How many columns of that path are outside a gorge. */
  private readonly openLength: Uint16Array;
  private searches = 0;
  private visitsLeft: number;

  constructor(
    private readonly heights: Float64Array,
    private readonly width: number,
    private readonly limits: BreachLimits,
  ) {
    this.steps = [-1, 1, -width, width];
    this.reachedBy = new Int32Array(heights.length);
    this.previous = new Int32Array(heights.length);
    this.length = new Uint16Array(heights.length);
    this.openLength = new Uint16Array(heights.length);
    this.visitsLeft = VISITS + VISITS_PER_COLUMN * heights.length;
  }

  /** Returns the floor of each pit: a level patch of columns that has no way down and does not touch the rim. */
  findPits(): number[][] {
    const { heights, steps } = this;
    const seen = new Uint8Array(heights.length);
    const pits: number[][] = [];
    for (let first = 0; first < heights.length; first++) {
      if (seen[first] || this.drains(first)) continue;
      const floor = [first];
      let isClosed = true;
      seen[first] = 1;
      for (const at of floor) {
        if (this.drains(at)) isClosed = false;
        if (this.isOnRim(at)) continue;
        for (const step of steps) {
          if (seen[at + step] || heights[at + step] !== heights[at]) continue;
          seen[at + step] = 1;
          floor.push(at + step);
        }
      }
      if (isClosed && floor.length <= this.limits.maxLength * this.limits.maxLength) pits.push(floor);
    }
    return pits;
  }

  /** Returns whether a channel was cut. */
  breach(floor: number[]): boolean {
    const { heights, previous, length, limits } = this;
    const level = heights[floor[0]];
    const outlet = floor.some((at) => this.drains(at)) ? null : this.findOutlet(floor, level);
    if (outlet === null) return false;
    const channel: number[] = [];
    for (let at = outlet; length[at] > 0; at = previous[at]) channel.push(at);
    if (channel.every((at) => heights[at] - level < limits.minDepth)) return false;
    const fall = Math.min(Math.max(level - heights[outlet], 0), limits.minDepth);
    for (const at of channel)
      heights[at] = Math.min(heights[at], level - (fall * length[at]) / channel.length);
    return true;
  }

  /** Dijkstra's search. A column costs the same from every side, so the first path to reach it is the cheapest. */
  private findOutlet(floor: number[], level: number): number | null {
    const { heights, reachedBy, previous, length, openLength } = this;
    const { maxDepth, maxLength, columnWidth = 0 } = this.limits;
    const search = ++this.searches;
    for (const at of floor) [reachedBy[at], length[at], openLength[at]] = [search, 0, 0];
    const byCost: (number[] | undefined)[] = [floor];
    let farEdge: number | null = null;
    for (let cost = 0; cost < byCost.length; cost++) {
      for (const at of byCost[cost] ?? []) {
        if (heights[at] < level && heights[at] > -Infinity) return at;
        if (heights[at] === -Infinity || this.isOnRim(at)) {
          if (length[at] <= maxLength) return at;
          // A far edge may be where the river comes in, so it serves only if there is no lower ground.
          farEdge ??= at;
          continue;
        }
        if (this.visitsLeft-- <= 0) return farEdge;
        if (openLength[at] === maxLength || length[at] === LONGEST_CHANNEL) continue;
        for (const step of this.steps) {
          const next = at + step;
          if (reachedBy[next] === search) continue;
          const cut = Math.max(heights[next] - level, 0);
          // A column at the foot of a wall is a mean of the wall and the river, so it may be too high by the wall's rise.
          const wall = Math.min(this.riseBeside(next), STEEPEST_WALL * columnWidth);
          if (cut > maxDepth + wall) continue;
          reachedBy[next] = search;
          previous[next] = at;
          length[next] = length[at] + 1;
          openLength[next] = openLength[at] + Number(wall <= GORGE_SLOPE * columnWidth);
          (byCost[cost + 1 + Math.round((COST_STEPS * cut) / maxDepth)] ??= []).push(next);
        }
      }
    }
    return farEdge;
  }

  private riseBeside(at: number): number {
    const { heights } = this;
    let highest = heights[at];
    eachNeighbour(heights, this.width, at, (other) => (highest = Math.max(highest, heights[other])));
    return highest - heights[at];
  }

  private drains(at: number): boolean {
    const { heights, width } = this;
    if (this.isOnRim(at)) return true;
    return Math.min(heights[at - 1], heights[at + 1], heights[at - width], heights[at + width]) < heights[at];
  }

  private isOnRim(at: number): boolean {
    const { width } = this;
    return at < width || at >= this.heights.length - width || at % width === 0 || at % width === width - 1;
  }
}
