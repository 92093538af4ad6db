import { randomUUID } from 'node:crypto';
import { LIMITS } from '@spillway/shared/limits';
import type { Task } from '@spillway/shared/task';
import type { Batches } from '@spillway/shared/water/batches';
import type { Kernels } from '@spillway/shared/water/simd/kernels';
import type { WaterMemory } from '@spillway/shared/water/simd/memory';
import { type PassRunner, runnerOn, type TileThreads } from '@spillway/shared/water/simd/tile-threads';
import { BatchQueue } from './batch-queue';
import { Payoff } from './payoff';
import { broadcast, DOORBELL, spinUntil, STARTS, type Team } from './team';

export interface SharingOptions {
  /** A world with fewer slots has a memory that is not shared, unless it asks. The default is a hundred tiles without roofs. */
  minSlots: number;
  /** A pass with fewer batches is too short to gain from helpers. */
  minBatches: number;
  /** How long a world waits for a helper's batch before it fails. */
  hungMs: number;
}

const DEFAULTS: SharingOptions = {
  minSlots: 300_000,
  minBatches: 8,
  hungMs: 1000 * LIMITS.tileThreads.hungSeconds,
};
/** A world blocks its thread for no longer than this at a time. */
const WAIT_MS = 0.5;
/** A busy world asks for helpers this often, since they may have ended. */
const REQUEST_MS = 1000;
const OWN_THREAD = 0;

/** Lets the worlds of the calling thread use a team's helpers. */
export function tileThreadsOf(team: Team, options: Partial<SharingOptions> = {}): TileThreads {
  const sharing = { ...DEFAULTS, ...options };
  return {
    countFor: (slotCount, wantsHelp) =>
      wantsHelp || slotCount >= sharing.minSlots ? 1 + team.helperCount : 1,
    attach: (memory, kernels) =>
      memory.layouts.length > 1 ? new SharedRunner(team, sharing, memory, kernels) : runnerOn(kernels),
  };
}

/** Offers a world's batches to the helpers, and works through them itself. It never waits for a helper to turn up. */
class SharedRunner implements PassRunner {
  private readonly id = randomUUID();
  private readonly queue: BatchQueue;
  private readonly solo: PassRunner;
  private readonly payoff = new Payoff();
  private knownStarts = 0;
  private requestedMs = -Infinity;

  constructor(
    private readonly team: Team,
    private readonly options: SharingOptions,
    private readonly memory: WaterMemory,
    private readonly kernels: Kernels,
  ) {
    this.queue = BatchQueue.create(memory.tileCount);
    this.solo = runnerOn(kernels);
  }

  run(pass: number, batches: Batches): Task<void> {
    const isShared =
      batches.length >= this.options.minBatches && this.payoff.isWorthSharing(performance.now());
    return isShared ? this.share(pass, batches) : this.solo.run(pass, batches);
  }

  private *share(pass: number, batches: Batches): Task<void> {
    const { queue, team } = this;
    this.invite();
    queue.post(pass, batches);
    Atomics.add(team.words, DOORBELL, 1);
    Atomics.notify(team.words, DOORBELL, Math.ceil(batches.length / 3));

    let [ownBatches, workedMs] = [0, 0];
    for (
      let sinceMs = performance.now();
      queue.runNext(this.kernels, OWN_THREAD);
      sinceMs = performance.now()
    ) {
      workedMs += performance.now() - sinceMs;
      ownBatches++;
      yield;
    }
    const waitedMs = yield* this.waitForHelpers();
    const savedMs = (workedMs / Math.max(1, ownBatches)) * (batches.length - ownBatches);
    this.payoff.notePass(savedMs, waitedMs, performance.now());
  }

  /** Asks for helpers, and sends the memory to any that are new. */
  private invite(): void {
    const { team, id, memory, queue } = this;
    if (performance.now() >= this.requestedMs + REQUEST_MS) {
      this.requestedMs = performance.now();
      broadcast(team, 'requests', { hung: [] });
    }
    const starts = Atomics.load(team.words, STARTS);
    if (starts !== this.knownStarts) broadcast(team, 'worlds', { id, memory, queue: queue.words });
    this.knownStarts = starts;
  }

  /** Returns how long it blocked. Each wait counts for little, so that a laptop that slept does not fail its worlds. */
  private *waitForHelpers(): Task<number> {
    const { queue } = this;
    const startMs = performance.now();
    spinUntil(() => queue.isFinished);
    let blockedMs = performance.now() - startMs;
    for (let lateMs = 0; !queue.isFinished;) {
      if (queue.hasFailed) throw new Error('A helper thread failed in the middle of a step.');
      if (lateMs > this.options.hungMs) {
        broadcast(this.team, 'requests', { hung: queue.holders });
        throw new Error(`A helper thread did not finish its tiles in ${this.options.hungMs / 1000} seconds.`);
      }
      const sinceMs = performance.now();
      queue.wait(WAIT_MS);
      blockedMs += performance.now() - sinceMs;
      if (!queue.isFinished) yield;
      lateMs += Math.min(performance.now() - sinceMs, this.options.hungMs / 10);
    }
    return Math.min(blockedMs, this.options.hungMs / 10);
  }
}
