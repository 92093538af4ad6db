import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '@spillway/shared/refusal';
import { type LogEntry, LostWorld } from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import pLimit from 'p-limit';
import { warn } from '../log';
import type { Claim } from '../storage/store';

export const RENEW_MS = 2000;
/** After this many heartbeats with no answer from the database, another process may long have taken the world. */
const MAX_MISSED_HEARTBEATS = 8;
const RETRY_MS = 200;
const APPEND_ATTEMPTS = 3;

/** Keeps a claim alive by renewing it, and tolerates a short outage of the database. */
export class Lease {
  /** Called when a renewal finds that the world's access has changed. */
  onAccess?: (access: WorldAccess) => void;
  private access?: WorldAccess;
  private readonly loss = new AbortController();
  private readonly timer = setInterval(() => this.heartbeat(), RENEW_MS);
  /** Heartbeats are counted, not timed, so that a laptop that slept keeps its rooms. */
  private missedHeartbeats = 0;
  private readonly oneAtATime = pLimit(1);
  /** The renewal that has not started yet, which all callers share until it does. */
  private queued?: Promise<WorldAccess>;

  constructor(private readonly claim: Pick<Claim, 'journal' | 'renew' | 'release'>) {}

  /** Aborted once another process has the world, the world is deleted, or the database is unreachable. */
  get lost(): AbortSignal {
    return this.loss.signal;
  }

  /** Renews the lease, and returns the access as stored after this call began. Renewals run in order, so none is stale. */
  renew(): Promise<WorldAccess> {
    return (this.queued ??= this.oneAtATime(() => {
      this.queued = undefined;
      return this.renewNow();
    }));
  }

  /** Retries until the database answers. It rejects only with `LostWorld`, also when `stop` is aborted. */
  async renewWithRetries(stop: AbortSignal): Promise<void> {
    for (;;) {
      try {
        return void (await this.renew());
      } catch (error) {
        if (error instanceof Refusal) return;
        if (this.lost.aborted || stop.aborted) throw new LostWorld('This process no longer holds the world.');
        await sleep(RETRY_MS);
      }
    }
  }

  /**
   * Stores a log entry, waiting out any outage. It gives up only if the entry keeps failing while the database
   * answers.
   */
  async append(entry: LogEntry, stop: AbortSignal): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.claim.journal.append(entry);
      } catch (error) {
        if (error instanceof Refusal || error instanceof LostWorld) throw error;
        await this.renewWithRetries(stop);
        if (attempt === APPEND_ATTEMPTS) throw error;
      }
    }
  }

  /** Stops renewing. The lease then runs out by itself. */
  async abandon(): Promise<void> {
    clearInterval(this.timer);
    await this.oneAtATime(() => undefined);
  }

  async release(): Promise<void> {
    await this.abandon();
    await this.claim.release();
  }

  private heartbeat(): void {
    if (++this.missedHeartbeats > MAX_MISSED_HEARTBEATS)
      return this.loss.abort(new LostWorld('The database is out of reach.'));
    const first = this.missedHeartbeats === 1;
    this.renew().catch((error: unknown) => {
      if (first && !(error instanceof LostWorld)) warn("Could not renew a world's lease", error);
    });
  }

  private async renewNow(): Promise<WorldAccess> {
    try {
      const access = await this.claim.renew();
      this.missedHeartbeats = 0;
      if (!isDeepStrictEqual(access, this.access)) this.onAccess?.(access);
      return (this.access = access);
    } catch (error) {
      if (error instanceof LostWorld) this.loss.abort(error);
      // A full disk still counts as an answer. The room stays open to tell its players.
      if (error instanceof Refusal) this.missedHeartbeats = 0;
      throw error;
    }
  }
}
