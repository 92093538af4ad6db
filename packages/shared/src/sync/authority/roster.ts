import { pack } from '../../packing';
import { type Player, type ServerMessage, ToClient } from '../protocol/protocol';

/** Who is in a room. It travels as numbered changes, and whole only to a player who is new or has missed one. */
export class Roster {
  /** Rises each time that changes are published. */
  version = 0;
  /** Maps each seat to its player, in the order that they joined. */
  private readonly players = new Map<number, Player>();
  private readonly unpublished = { changed: new Map<number, Player>(), left: new Set<number>() };
  private latestChanges: Uint8Array | null = null;
  private whole: Uint8Array | null = null;
  /** Every seat below this one is taken. */
  private searchFrom = 0;

  get lowestFreeSeat(): number {
    while (this.players.has(this.searchFrom)) this.searchFrom++;
    return this.searchFrom;
  }

  /** Adds a player, or changes their name and colour. */
  set(player: Player): void {
    this.players.set(player.seat, player);
    this.unpublished.changed.set(player.seat, player);
    this.whole = null;
  }

  delete(seat: number): void {
    this.players.delete(seat);
    this.unpublished.changed.delete(seat);
    this.unpublished.left.add(seat);
    this.searchFrom = Math.min(this.searchFrom, seat);
    this.whole = null;
  }

  /** Makes a new version of the changes since the last one, if there are any. */
  publish(): void {
    const { changed, left } = this.unpublished;
    if (changed.size + left.size === 0) return;
    this.latestChanges = pack([ToClient.Players, [...changed.values()], [...left]] satisfies ServerMessage);
    this.version++;
    changed.clear();
    left.clear();
  }

  /**
   * Returns the message that updates an older version, or with null gives a first one. The whole roster may be ahead of
   * its version, which is harmless: a change that is applied twice has the same result.
   */
  messageAfter(version: number | null): Uint8Array {
    if (this.latestChanges && version === this.version - 1) return this.latestChanges;
    return (this.whole ??= pack([ToClient.Players, [...this.players.values()]] satisfies ServerMessage));
  }
}
