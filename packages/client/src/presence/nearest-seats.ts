/** A seat that is shown counts as this much nearer, so that two at the edge do not keep changing places. */
const SHOWN_ADVANTAGE = 0.8;

/** Shares a limited number of places on the screen among the seats that want one. */
export class NearestSeats {
  private readonly wanting = new Set<number>();
  private shown = new Set<number>();

  constructor(private readonly places: number) {}

  get hasRoomForAll(): boolean {
    return this.shown.size === this.wanting.size;
  }

  /** Says whether a seat wants a place, and returns whether it has one. A free place is given at once. */
  want(seat: number, isWanted: boolean): boolean {
    if (!isWanted) {
      this.wanting.delete(seat);
      this.shown.delete(seat);
      return false;
    }
    this.wanting.add(seat);
    if (this.shown.size < this.places) this.shown.add(seat);
    return this.shown.has(seat);
  }

  /** Gives the places to the seats of lowest rank, and returns those that have gained or lost one. */
  choose(ranks: ReadonlyMap<number, number>): number[] {
    const before = this.shown;
    const rankOf = (seat: number): number =>
      (ranks.get(seat) ?? Number.MAX_VALUE) * (before.has(seat) ? SHOWN_ADVANTAGE : 1);
    const seats = [...this.wanting].sort((a, b) => rankOf(a) - rankOf(b));
    this.shown = new Set(seats.slice(0, this.places));
    return seats.filter((seat) => before.has(seat) !== this.shown.has(seat));
  }

  clear(): void {
    this.wanting.clear();
    this.shown.clear();
  }
}
