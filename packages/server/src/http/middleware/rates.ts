import { LIMITS } from '@spillway/shared/limits';
import { HttpError } from '../http-error';
import { Recent } from './recent';

export type RateName = keyof typeof LIMITS.rates;

/** A rate, the address, player or link that it counts, and how many each thing counts as. */
export type Meter = [rate: RateName, key: string, weight?: number];

/** What a guess costs its address once half of the server's rate is gone. The rest then takes as many times the addresses. */
const SIEGE_WEIGHT = 20;

const EXCESS: Record<RateName, string> = {
  wrongCodesByAddress: 'Too many wrong codes have come from this network.',
  wrongCodes: 'This server has been sent too many wrong codes. A link still works.',
  wrongHostKeysByAddress: 'Too many wrong host keys have come from this network.',
  wrongHostKeys: 'This server has been sent too many wrong host keys.',
  worldsByAddress: 'Too many worlds have been made from this network.',
  seatsByPlayer: 'You have joined this world too often.',
  seatsByLink: 'Too many players have joined by this link.',
  readsByLink: 'Too many exports, copies and checkpoints have been asked for with this link.',
  ownerRequests: 'Too many requests have come with this link.',
};

/** Token buckets. Each is kept as the time at which it will be full again. */
export class Rates {
  private readonly tables = new Map<RateName, Recent<number>>();

  constructor(private readonly nowMs: () => number) {}

  /** Takes from every meter or from none, and returns the function that gives it back. */
  take(meters: Meter[], count = 1): () => void {
    const nowMs = this.nowMs();
    const charges = meters.map(([rate, key, weight = 1]) => {
      const { burst, perMinute } = LIMITS.rates[rate];
      const eachMs = 60_000 / perMinute;
      const table = this.tableOf(rate);
      const costMs = count * weight * eachMs;
      const fullAtMs = Math.max(table.get(key) ?? nowMs, nowMs) + costMs;
      // Rounded, so that the last of a burst is not lost to a sum of fractions.
      const waitMs = Math.round(fullAtMs - nowMs - burst * eachMs);
      if (waitMs > 0) throw tooMany(rate, Math.ceil(waitMs / 1000));
      return { table, key, fullAtMs, costMs };
    });
    for (const { table, key, fullAtMs } of charges) table.set(key, fullAtMs);
    return () => {
      for (const { table, key, costMs } of charges) table.set(key, (table.get(key) ?? nowMs) - costMs);
    };
  }

  /** Charges a guess to its address and to the server, and returns the function to call if it was right. */
  takeGuess(rate: 'wrongCodes' | 'wrongHostKeys', network: string): () => void {
    const { burst, perMinute } = LIMITS.rates[rate];
    const spent = (((this.tableOf(rate).get('') ?? -Infinity) - this.nowMs()) * perMinute) / 60_000;
    return this.take([
      [`${rate}ByAddress`, network, spent > burst / 2 ? SIEGE_WEIGHT : 1],
      [rate, ''],
    ]);
  }

  /** Only work that succeeds counts. It is charged first, so that requests that come together cannot overdraw. */
  async spend<Result>(meters: Meter[], count: number, work: () => Promise<Result>): Promise<Result> {
    const giveBack = this.take(meters, count);
    try {
      return await work();
    } catch (error) {
      giveBack();
      throw error;
    }
  }

  private tableOf(rate: RateName): Recent<number> {
    const table = this.tables.get(rate) ?? new Recent(LIMITS.rateKeys);
    this.tables.set(rate, table);
    return table;
  }
}

function tooMany(rate: RateName, seconds: number): HttpError {
  const wait = seconds === 1 ? 'a second' : `${seconds} seconds`;
  return new HttpError(429, `${EXCESS[rate]} Try again in ${wait}.`, { retrySeconds: seconds });
}
