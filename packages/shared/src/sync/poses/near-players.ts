/** Finds the players nearest to each player of a crowd. It runs ten thousand times a second, so it uses typed arrays. */
import type { Vec3 } from '../../vector';
import { BitSet } from './bit-set';
import { MAX_SEAT } from './records';

/** How many players count as near. */
const NEAR = 32;
/** How many seats one pass over the room looks at in one batch. */
export const SCANNED = 96;

/** Where each seat is, and how many voxels further off than that it ranks. */
export class Places {
  private readonly words = new Float64Array(4 * (MAX_SEAT + 1));

  setPoint(seat: number, point: Vec3): void {
    this.words.set(point, 4 * seat);
  }

  setHandicap(seat: number, voxels: number): void {
    this.words[4 * seat + 3] = voxels;
  }

  handicapOf(seat: number): number {
    return this.words[4 * seat + 3];
  }

  rankOf(seat: number, from: number): number {
    const { words } = this;
    const x = words[4 * seat] - words[4 * from];
    const y = words[4 * seat + 1] - words[4 * from + 1];
    const z = words[4 * seat + 2] - words[4 * from + 2];
    return Math.sqrt(x * x + y * y + z * z) + this.handicapOf(seat);
  }
}

/** The rank of each seat in `byRank`, during one player's search. */
const ranks = new Float64Array(NEAR);

/** The nearest seats that one player's search has found. */
export class NearPlayers {
  count = 0;
  /** The first `count` of each are the seats: nearest first, and in the order of their numbers. */
  readonly byRank = new Uint16Array(NEAR);
  readonly bySeat = new Uint16Array(NEAR);
  private readonly seats = new BitSet(MAX_SEAT + 1);
  private searched = 0;

  constructor(
    private readonly places: Places,
    private readonly ownSeat: number,
  ) {}

  has(seat: number): boolean {
    return this.seats.has(seat);
  }

  /** Ranks the near seats again from the place of seat `from`, and lets the room's next few replace any that are further. */
  update(from: number, seatCount: number): void {
    const { places, byRank, seats } = this;
    for (let i = 0; i < this.count; i++) this.insert(i, byRank[i], places.rankOf(byRank[i], from));
    let hasChanged = false;
    for (let i = Math.min(SCANNED, seatCount); i > 0; i--) {
      if (++this.searched >= seatCount) this.searched = 0;
      const seat = this.searched;
      const worst = this.count === NEAR ? ranks[NEAR - 1] : Infinity;
      // Most of a crowd keeps still, and is ruled out by its handicap alone.
      if (places.handicapOf(seat) >= worst) continue;
      const rank = places.rankOf(seat, from);
      if (rank >= worst || seats.has(seat) || seat === this.ownSeat) continue;
      if (this.count === NEAR) seats.delete(byRank[--this.count]);
      seats.add(seat);
      this.insert(this.count++, seat, rank);
      hasChanged = true;
    }
    if (!hasChanged) return;
    this.bySeat.set(byRank);
    this.bySeat.subarray(0, this.count).sort();
  }

  /** Adds a seat to the sorted list of the first `index` seats. */
  private insert(index: number, seat: number, rank: number): void {
    const { byRank } = this;
    for (; index > 0 && ranks[index - 1] > rank; index--) {
      byRank[index] = byRank[index - 1];
      ranks[index] = ranks[index - 1];
    }
    byRank[index] = seat;
    ranks[index] = rank;
  }
}
