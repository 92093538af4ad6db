/** Finds the players nearest to each player of a crowd. It runs ten thousand times a second, so it uses typed arrays. */
import type { Vec3 } from '../../vector';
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

  rankOf(seat: number, from: number): number {
    const { words } = this;
    const x = words[4 * seat] - words[4 * from];
    const y = words[4 * seat + 1] - words[4 * from + 1];
    const z = words[4 * seat + 2] - words[4 * from + 2];
    return Math.sqrt(x * x + y * y + z * z) + words[4 * seat + 3];
  }
}

/** The nearest seats that one player's search has found. */
export class NearPlayers {
  count = 0;
  /** The first `count` of each are the seats: nearest first, and in the order of their numbers. */
  readonly byRank = new Uint16Array(NEAR);
  readonly bySeat = new Uint16Array(NEAR);
  private readonly ranks = new Float64Array(NEAR);
  private readonly isNear = new Uint8Array(MAX_SEAT + 1);
  private searched = 0;

  constructor(
    private readonly places: Places,
    private readonly ownSeat: number,
  ) {}

  has(seat: number): boolean {
    return this.isNear[seat] === 1;
  }

  /** Ranks the near seats again from the place of seat `from`, and lets the room's next few replace any that are further. */
  update(from: number, seatCount: number): void {
    const { places, byRank, ranks, isNear } = this;
    for (let i = 0; i < this.count; i++) this.insert(i, byRank[i], places.rankOf(byRank[i], from));
    let hasChanged = false;
    for (let i = Math.min(SCANNED, seatCount); i > 0; i--) {
      if (++this.searched >= seatCount) this.searched = 0;
      const seat = this.searched;
      if (isNear[seat] === 1 || seat === this.ownSeat) continue;
      const rank = places.rankOf(seat, from);
      if (this.count === NEAR) {
        if (rank >= ranks[NEAR - 1]) continue;
        isNear[byRank[--this.count]] = 0;
      }
      isNear[seat] = 1;
      this.insert(this.count++, seat, rank);
      hasChanged = true;
    }
    if (!hasChanged) return;
    this.bySeat.set(byRank);
    this.bySeat.subarray(0, this.count).sort();
  }

  /** Adds a seat to the sorted list of the first `index` seats. */
  private insert(index: number, seat: number, rank: number): void {
    const { byRank, ranks } = this;
    for (; index > 0 && ranks[index - 1] > rank; index--) {
      byRank[index] = byRank[index - 1];
      ranks[index] = ranks[index - 1];
    }
    byRank[index] = seat;
    ranks[index] = rank;
  }
}
