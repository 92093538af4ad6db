import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '@spillway/shared/refusal';
import { type LogEntry, LostWorld } from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import pLimit from 'p-limit';
import { warn } from '../log';
import type { Claim } from '../storage/store';

export const RENEW_MS = 2000;
/** Beats with no answer from the database, after which another process may long have taken the world. */
const MAX_MISSED_HEARTBEATS = 8;
const RETRY_MS = 200;
const APPEND_ATTEMPTS = 3;

/** Keeps a claim alive, and rides out a database that is away for a moment. */
export class Lease {
  /** Called when a renewal finds the house changed. */
  onAccess?: (access: WorldAccess) => void;
  private access?: WorldAccess;
  private readonly loss = new AbortController();
  private readonly timer = setInterval(() => this.heartbeat(), RENEW_MS);
  /** Counted, not timed, so that a laptop that slept keeps its rooms. */
  private missedHeartbeats = 0;
  private readonly oneAtATime = pLimit(1);
  /** The renewal that has not started yet, which all callers share until it does. */
  private queued?: Promise<WorldAccess>;

  constructor(private readonly claim: Claim) {}

  /** Aborted once the world is another's, deleted or out of reach. */
  get lost(): AbortSignal {
    return this.loss.signal;
  }

  /** Gives the house as it is after this call. Renewals run in turn, so an old house never follows a new one. */
  renew(): Promise<WorldAccess> {
    return (this.queued ??= this.oneAtATime(() => {
      this.queued = undefined;
      return this.renewNow();
    }));
  }

  /** Renews as soon as the database answers. It rejects only with LostWorld, also when told to stop waiting. */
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

  /** An entry is refused only if it fails again and again while the database answers. */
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
      // A full disk is an answer. The room stays open to say so.
      if (error instanceof Refusal) this.missedHeartbeats = 0;
      throw error;
    }
  }
}
