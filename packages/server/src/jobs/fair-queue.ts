import { LIMITS } from '@spillway/shared/limits';
import { Busy } from '../busy';

type Limits = Record<'jobs' | 'jobsPerAsker', number>;

/**
 * Gives one turn at a time. The askers take turns, so one restore does not wait for a whole class's new worlds.
 * Work reads its world only when its turn has come, so those who wait hold no memory and get nothing stale.
 */
export class FairQueue {
  /** In the order of their turns. Each asker's first entry may be the one that runs. */
  private readonly askers = new Map<string, (() => void)[]>();
  private held = 0;

  constructor(private readonly limits: Limits = LIMITS) {}

  /** Work whose asker has `gone` by its turn is not done. */
  async inTurn<Result>(asker: string, gone: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const waiting = this.askers.get(asker) ?? [];
    if (this.held >= this.limits.jobs || waiting.length >= this.limits.jobsPerAsker) {
      throw new Busy('The server is busy with other worlds and files. Try again in a moment.');
    }
    this.askers.set(asker, waiting);
    await new Promise<void>((start) => {
      waiting.push(start);
      if (++this.held === 1) start();
    });
    try {
      if (gone.aborted) throw new Busy('The request was given up before its turn.');
      return await work();
    } finally {
      this.held--;
      waiting.shift();
      this.askers.delete(asker);
      if (waiting.length > 0) this.askers.set(asker, waiting);
      this.askers.values().next().value?.[0]();
    }
  }
}
