/** How many tiles out of plain view get a turn in one animation. In a world no larger, every tile does. */
const OTHERS_PER_ROUND = 128;

/** The tiles that one animation updates. */
export interface Round {
  tiles: Int32Array<ArrayBuffer>;
  /** The ticks that have passed since each tile's last turn. */
  ticks: Int32Array<ArrayBuffer>;
  /** How many tiles at the start of the list get a turn every time. Only they are eased, and throw spray. */
  priorityCount: number;
}

/** A round's tiles and their ticks, in pairs, as the GPU reads them. */
export function turnsOf({ tiles, ticks }: Pick<Round, 'tiles' | 'ticks'>): Int32Array<ArrayBuffer> {
  return new Int32Array(2 * tiles.length).map((_, i) => (i & 1 ? ticks : tiles)[i >> 1]);
}

/** How many animations it takes for every tile to get a turn. */
export function roundsForAll(tileCount: number): number {
  return Math.ceil(tileCount / OTHERS_PER_ROUND);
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
    const size = Math.min(lastTick.length, chosen.size + OTHERS_PER_ROUND);
    const priorityCount = size === lastTick.length ? size : chosen.size;
    for (; chosen.size < size; this.cursor = (this.cursor + 1) % lastTick.length) chosen.add(this.cursor);
    this.tick += ticks;
    const tiles = Int32Array.from(chosen);
    const waited = tiles.map((tile) => this.tick - lastTick[tile]);
    for (const tile of tiles) lastTick[tile] = this.tick;
    return { tiles, ticks: waited, priorityCount };
  }
}
