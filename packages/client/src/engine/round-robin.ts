/** Tiles that are not in plain view, and get a turn in one animation. A world of no more than this waits for none. */
const OTHERS_A_ROUND = 128;

/** The tiles that one animation describes. */
export interface Round {
  tiles: Int32Array<ArrayBuffer>;
  /** For each, since its last turn. */
  ticks: Int32Array<ArrayBuffer>;
  /** So many of the first have a turn every time. Only they are eased, and throw spray. */
  closeCount: number;
}

/** The animations in which every tile is sure of a turn. */
export function roundsForAll(tileCount: number): number {
  return Math.ceil(tileCount / OTHERS_A_ROUND);
}

/** Keeps the work of drawing water to what is seen: tiles in plain view every time, and the others by turns. */
export class RoundRobin {
  private readonly lastTick: Float64Array;
  private tick = 0;
  private cursor = 0;

  constructor(tileCount: number) {
    this.lastTick = new Float64Array(tileCount);
  }

  next(seen: readonly number[], ticks: number): Round {
    const { lastTick } = this;
    const chosen = new Set(seen);
    const size = Math.min(lastTick.length, chosen.size + OTHERS_A_ROUND);
    const closeCount = size === lastTick.length ? size : chosen.size;
    for (; chosen.size < size; this.cursor = (this.cursor + 1) % lastTick.length) chosen.add(this.cursor);
    this.tick += ticks;
    const tiles = Int32Array.from(chosen);
    const waited = tiles.map((tile) => this.tick - lastTick[tile]);
    for (const tile of tiles) lastTick[tile] = this.tick;
    return { tiles, ticks: waited, closeCount };
  }
}
