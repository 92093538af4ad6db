/** A rate limit: `burst` tokens at once, and then `refill` more in each `periodMs`. */
export interface Rate {
  burst: number;
  refill: number;
  periodMs: number;
}

/** The rate limiter behind every rate in `LIMITS`. It starts full. It reads no clock: callers pass the time. */
export class TokenBucket {
  private tokens: number;
  private refilledAtMs = -Infinity;

  constructor(private readonly rate: Rate) {
    this.tokens = rate.burst;
  }

  /** Returns how many tokens the bucket holds. The number is negative while the bucket is overdrawn. */
  available(nowMs: number): number {
    const { burst, refill, periodMs } = this.rate;
    this.tokens = Math.min(burst, this.tokens + ((nowMs - this.refilledAtMs) * refill) / periodMs);
    this.refilledAtMs = nowMs;
    return this.tokens;
  }

  /** Returns how long the refill needs to cover `cost`, or 0 if the bucket covers it now. */
  waitMs(cost: number, nowMs: number): number {
    const { refill, periodMs } = this.rate;
    return (Math.max(0, cost - this.available(nowMs)) * periodMs) / refill;
  }

  /** Takes `cost` tokens if the bucket holds that many, and returns whether it did. */
  trySpend(cost: number, nowMs: number): boolean {
    if (this.available(nowMs) < cost) return false;
    this.spend(cost);
    return true;
  }

  /**
   * Takes `cost` tokens even if that overdraws the bucket, so no cost is too large: the next caller waits longer.
   * Call `available` or `waitMs` first, which bring the bucket up to date.
   */
  spend(cost: number): void {
    this.tokens -= cost;
  }

  refund(cost: number): void {
    this.tokens += cost;
  }
}
