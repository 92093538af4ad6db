/**
 * Work that each tile needs only at every so many ticks. The tiles are out of step with each other, so that every
 * animation does an equal part and none is late.
 */
export class Cadence {
  private readonly ticks: Float64Array;
  private readonly amounts: Float64Array;

  constructor(
    private readonly everyTicks: number,
    tileCount: number,
  ) {
    // Their offsets are half a tick apart, since time may also pass in halves.
    this.ticks = Float64Array.from(
      { length: tileCount },
      (_, tile) => everyTicks - 1 - (tile % everyTicks) + (Math.floor(tile / everyTicks) % 2) / 2,
    );
    this.amounts = new Float64Array(tileCount);
  }

  /** Lets some ticks pass in a tile, and adds to an amount. Returns the sum since the last turn, or null if none is due. */
  advance(tile: number, ticks: number, amount: number): number | null {
    const sum = this.amounts[tile] + amount;
    const isDue = this.ticks[tile] + ticks >= this.everyTicks;
    this.ticks[tile] = (this.ticks[tile] + ticks) % this.everyTicks;
    this.amounts[tile] = isDue ? 0 : sum;
    return isDue ? sum : null;
  }
}
