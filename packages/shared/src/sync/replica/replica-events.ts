import type { Command } from '../../edits/command';
import type { Drop } from '../../particles/drop';
import type { Vec3 } from '../../vector';
import type { WaterBackend } from '../../water/backend';
import type { World } from '../../world/world';
import type { Restore } from '../log/journal';
import type { PoseSample } from '../poses/records';
import type { Permissions } from '../protocol/access';
import type { ChatLine, Crew, Cursor, Player, SnapshotReason } from '../protocol/protocol';

/** What a replica tells the page or the script that owns it. */
export interface ReplicaEvents<Water extends WaterBackend> {
  /** There is a new world, still without its tiles. */
  world?(world: World<Water>): void;
  /** A snapshot is arriving. It is in place when `loaded` reaches `total`. */
  progress?(reason: SnapshotReason, loaded: number, total: number): void;
  /** A command of any player, or of the server, is about to be applied. */
  command?(command: Command, seat: number): void;
  frame?(): void;
  /** The world was restored since this replica was last connected. */
  restored?(restore: Restore): void;
  permissions?(permissions: Permissions): void;
  players?(players: Player[]): void;
  /** Who is aboard which boat. It comes on joining and at each change. */
  crews?(crews: Crew[]): void;
  cursor?(seat: number, cursor: Cursor): void;
  /** Another player's pose has changed. It is null once they have left. */
  pose?(seat: number, sample: PoseSample | null): void;
  /** The owner in this seat asks everybody to look where they do. */
  gathered?(seat: number): void;
  /** Called once for each line of chat, including this player's own. */
  said?(line: ChatLine): void;
  pinged?(seat: number, cell: Vec3): void;
  /** Another player has dropped dye or floats. */
  dropped?(drop: Drop): void;
  /** The server refused a message that was not an edit. */
  refused?(reason: string): void;
}
