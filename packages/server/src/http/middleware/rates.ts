import { LIMITS } from '@spillway/shared/limits';
import { TokenBucket } from '@spillway/shared/token-bucket';
import { LRUCache } from 'lru-cache';
import { HttpError } from '../http-error';

export type RateName = keyof typeof LIMITS.rates;

/** Names one bucket by its rate and its key: an address, a player or a link. `weight` multiplies the cost. */
export type Meter = [rate: RateName, key: string, weight?: number];

/**
 * What a guess costs its address once the server's own bucket is half empty. Emptying the other half then takes this
 * many times as many addresses.
 */
const WEIGHT_UNDER_ATTACK = 20;

const REFUSALS: Record<RateName, string> = {
  wrongCodesByAddress: 'Too many wrong codes have come from this network.',
  wrongCodes: 'This server has been sent too many wrong codes. A link still works.',
  wrongHostKeysByAddress: 'Too many wrong host keys have come from this network.',
  wrongHostKeys: 'This server has been sent too many wrong host keys.',
  worldsByAddress: 'Too many worlds have been made from this network.',
  seatsByPlayer: 'You have joined this world too often.',
  seatsByLink: 'Too many players have joined by this link.',
  readsByLink: 'Too many exports, copies and checkpoints have been asked for with this link.',
  floodMapsByLink: 'Too many flood maps have been asked for with this link.',
  challengesByLink: 'This challenge has been asked for too often with this link.',
  ownerRequests: 'Too many requests have come with this link.',
};

/** The rate limits of the HTTP routes: a token bucket for each rate and each recent address, player or link. */
export class Rates {
  private readonly tables = new Map<RateName, LRUCache<string, TokenBucket>>();

  constructor(private readonly nowMs: () => number) {}

  /** Charges every meter, or none and throws a 429. Returns the function that refunds the charge. */
  take(meters: Meter[], count = 1): () => void {
    const nowMs = this.nowMs();
    const charges = meters.map(([rate, key, weight = 1]) => {
      const bucket = this.bucketOf(rate, key);
      const cost = count * weight;
      // The wait is rounded, so that the last token of a burst is not lost to a sum of fractions.
      const waitMs = Math.round(bucket.waitMs(cost, nowMs));
      if (waitMs > 0) throw tooMany(rate, Math.ceil(waitMs / 1000));
      return { rate, key, bucket, cost };
    });
    for (const { rate, key, bucket, cost } of charges) {
      bucket.spend(cost);
      this.tableOf(rate).set(key, bucket);
    }
    return () => {
      for (const { bucket, cost } of charges) bucket.refund(cost);
    };
  }

  /** Charges a guess to its address and to the server, and returns the function to call if it was right. */
  takeGuess(rate: 'wrongCodes' | 'wrongHostKeys', network: string): () => void {
    const isUnderAttack = this.bucketOf(rate, '').available(this.nowMs()) < LIMITS.rates[rate].burst / 2;
    return this.take([
      [`${rate}ByAddress`, network, isUnderAttack ? WEIGHT_UNDER_ATTACK : 1],
      [rate, ''],
    ]);
  }

  /**
   * Charges for work, and refunds it if it fails. The charge comes first, so that concurrent requests cannot
   * overdraw.
   */
  async spend<Result>(meters: Meter[], count: number, work: () => Promise<Result>): Promise<Result> {
    const refund = this.take(meters, count);
    try {
      return await work();
    } catch (error) {
      refund();
      throw error;
    }
  }

  /** A new bucket enters its table only once it is charged, so refused requests push out no other key. */
  private bucketOf(rate: RateName, key: string): TokenBucket {
    const { burst, perMinute } = LIMITS.rates[rate];
    return this.tableOf(rate).peek(key) ?? new TokenBucket({ burst, refill: perMinute, periodMs: 60_000 });
  }

  private tableOf(rate: RateName): LRUCache<string, TokenBucket> {
    const table = this.tables.get(rate) ?? new LRUCache({ max: LIMITS.rateKeys });
    this.tables.set(rate, table);
    return table;
  }
}

function tooMany(rate: RateName, seconds: number): HttpError {
  const wait = seconds === 1 ? 'a second' : `${seconds} seconds`;
  return new HttpError(429, `${REFUSALS[rate]} Try again in ${wait}.`, { retrySeconds: seconds });
}
