import { LRUCache } from 'lru-cache';
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { TokenBucket } from '../../token-bucket';
import { TICKS_PER_SECOND } from '../../water/units';
import type { Guest } from '../protocol/protocol';

/** Players stay in the table after they leave, so that joining again refills nothing. */
const REMEMBERED_PLAYERS = 4 * LIMITS.players;

/** The messages that are refused past their rate, with the words for them in the refusal. */
const SOCIAL_MESSAGES = {
  chat: { limit: LIMITS.linesPerTenSeconds, label: 'lines of chat' },
  pings: { limit: LIMITS.pingsPerTenSeconds, label: 'pings' },
  drops: { limit: LIMITS.dropsPerTenSeconds, label: 'drops of dye or floats' },
  boardings: { limit: LIMITS.boardingsPerTenSeconds, label: 'boardings of boats' },
  gathers: { limit: LIMITS.gathersPerTenSeconds, label: 'calls to gather' },
  renames: { limit: LIMITS.renamesPerTenSeconds, label: 'changes of name or colour' },
};

export type SocialMessage = keyof typeof SOCIAL_MESSAGES;

export function bucketPerSecond(refill: number, burst = refill): TokenBucket {
  return new TokenBucket({ burst, refill, periodMs: 1000 });
}

/** The messages that go to every player as they are, so that a room needs a limit of its own on them. */
const RELAYED_MESSAGES = ['chat', 'pings', 'renames'] as const;

function socialBucket(limit: number): TokenBucket {
  return new TokenBucket({ burst: limit, refill: limit, periodMs: 10_000 });
}

function roomLimitOf(kind: SocialMessage): number {
  return LIMITS.fullRatePlayers * SOCIAL_MESSAGES[kind].limit;
}

/** What one player may ask of a room, over all their connections. */
class PlayerBuckets {
  readonly edits = bucketPerSecond(LIMITS.editsPerSecond, LIMITS.editsPerSecond / TICKS_PER_SECOND);
  readonly voxels = bucketPerSecond(LIMITS.voxelsPerSecond, LIMITS.voxelsAtOnce);
  readonly repairBytes = bucketPerSecond(LIMITS.repairBytesPerSecond);
  private readonly social: Partial<Record<SocialMessage, TokenBucket>> = {};

  /** Counts one message, or throws a Refusal if the player has sent too many of its kind. */
  charge(kind: SocialMessage, nowMs: number): void {
    const { limit, label } = SOCIAL_MESSAGES[kind];
    if ((this.social[kind] ??= socialBucket(limit)).trySpend(1, nowMs)) return;
    throw new Refusal(`Too many ${label}; the limit is ${limit} in ten seconds. Wait a moment.`);
  }
}

/** The token buckets of a room's recent players, and those that they share. */
export class PlayerRateLimits {
  private readonly byPlayer = new LRUCache<string, PlayerBuckets>({
    max: REMEMBERED_PLAYERS,
    memoMethod: () => new PlayerBuckets(),
  });
  private readonly shared = new Map<SocialMessage, TokenBucket>(
    RELAYED_MESSAGES.map((kind) => [kind, socialBucket(roomLimitOf(kind))]),
  );

  of(player: string): PlayerBuckets {
    return this.byPlayer.memo(player);
  }

  /** Counts one message, or throws a Refusal if its player or the room has sent too many. No crowd silences an owner. */
  charge({ player, role }: Guest, kind: SocialMessage, nowMs: number): void {
    this.of(player).charge(kind, nowMs);
    if (role === 'owner' || (this.shared.get(kind)?.trySpend(1, nowMs) ?? true)) return;
    throw new Refusal(
      `Too many ${SOCIAL_MESSAGES[kind].label} in this world; the limit for everybody together is ${formatCount(roomLimitOf(kind))} in ten seconds. Wait a moment.`,
    );
  }
}
