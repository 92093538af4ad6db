import { LRUCache } from 'lru-cache';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { TokenBucket } from '../../token-bucket';
import { TICKS_PER_SECOND } from '../../water/units';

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

function socialBucket(kind: SocialMessage): TokenBucket {
  const { limit } = SOCIAL_MESSAGES[kind];
  return new TokenBucket({ burst: limit, refill: limit, periodMs: 10_000 });
}

/** What one player may ask of a room, over all their connections. */
class PlayerBuckets {
  readonly edits = bucketPerSecond(LIMITS.editsPerSecond, LIMITS.editsPerSecond / TICKS_PER_SECOND);
  readonly voxels = bucketPerSecond(LIMITS.voxelsPerSecond, LIMITS.voxelsAtOnce);
  readonly repairBytes = bucketPerSecond(LIMITS.repairBytesPerSecond);
  private readonly social: Partial<Record<SocialMessage, TokenBucket>> = {};

  /** Counts one message, or throws a Refusal if the player has sent too many of its kind. */
  charge(kind: SocialMessage, nowMs: number): void {
    if ((this.social[kind] ??= socialBucket(kind)).trySpend(1, nowMs)) return;
    const { limit, label } = SOCIAL_MESSAGES[kind];
    throw new Refusal(`Too many ${label}; the limit is ${limit} in ten seconds. Wait a moment.`);
  }
}

/** The token buckets of a room's recent players. */
export class PlayerRateLimits {
  private readonly byPlayer = new LRUCache<string, PlayerBuckets>({
    max: REMEMBERED_PLAYERS,
    memoMethod: () => new PlayerBuckets(),
  });

  of(player: string): PlayerBuckets {
    return this.byPlayer.memo(player);
  }
}
