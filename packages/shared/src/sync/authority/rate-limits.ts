import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { TICKS_PER_SECOND } from '../../water/units';

const WINDOW_MS = 10_000;

/** Allows something a number of times in any ten seconds. */
export class Ration {
  private timesMs: number[] = [];

  constructor(
    private readonly limit: number,
    private readonly what: string,
  ) {}

  take(nowMs: number): void {
    this.timesMs = this.timesMs.filter((timeMs) => nowMs - timeMs < WINDOW_MS);
    if (this.timesMs.length >= this.limit) {
      throw new Refusal(`Too many ${this.what}; the limit is ${this.limit} in ten seconds. Wait a moment.`);
    }
    this.timesMs.push(nowMs);
  }
}

/** Fills at a steady rate. It can be overdrawn, so nothing is too large for it: the next thing waits longer. */
export class Bucket {
  private level: number;
  private atMs = -Infinity;

  constructor(
    private readonly perSecond: number,
    private readonly size: number,
  ) {
    this.level = size;
  }

  hasAny(nowMs: number): boolean {
    this.level = Math.min(this.size, this.level + ((nowMs - this.atMs) * this.perSecond) / 1000);
    this.atMs = nowMs;
    return this.level > 0;
  }

  spend(amount: number): void {
    this.level -= amount;
  }
}

/** What one player may ask of a room, over all their connections. */
class Allowance {
  usedMs = 0;
  readonly edits = new Bucket(LIMITS.editsPerSecond, LIMITS.editsPerSecond / TICKS_PER_SECOND);
  readonly voxels = new Bucket(LIMITS.voxelsPerSecond, LIMITS.voxelsAtOnce);
  readonly repairs = new Bucket(LIMITS.repairBytesPerSecond, LIMITS.repairBytesPerSecond);
  readonly lines = new Ration(LIMITS.linesPerTenSeconds, 'lines of chat');
  readonly pings = new Ration(LIMITS.pingsPerTenSeconds, 'pings');
  readonly renames = new Ration(LIMITS.renamesPerTenSeconds, 'changes of name or colour');
}

/** An allowance outlasts its connection by this, so that joining again gains nothing. */
const KEPT_MS = 60_000;

export class PlayerRateLimits {
  /** Least recently used first. */
  private readonly byPlayer = new Map<string, Allowance>();

  of(player: string, nowMs: number): Allowance {
    const allowance = this.byPlayer.get(player) ?? new Allowance();
    allowance.usedMs = nowMs;
    this.byPlayer.delete(player);
    this.byPlayer.set(player, allowance);
    for (const [other, { usedMs }] of this.byPlayer) {
      if (nowMs - usedMs < KEPT_MS) break;
      this.byPlayer.delete(other);
    }
    return allowance;
  }
}
