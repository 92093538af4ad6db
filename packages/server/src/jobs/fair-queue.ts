import { LIMITS } from '@spillway/shared/limits';
import { Busy } from '../busy';

type Limits = Record<'jobs' | 'jobsPerAsker', number>;

/**
 * Runs one job at a time, round-robin between askers, so one restore does not wait for a whole class's new worlds. A
 * job reads its world only when its turn has come, so waiting jobs hold no memory and get nothing stale.
 */
export class FairQueue {
  /** Each asker's jobs, with the askers in the order of their turns. The very first job is the one that runs. */
  private readonly askers = new Map<string, (() => void)[]>();
  private held = 0;

  constructor(private readonly limits: Limits = LIMITS) {}

  /** Runs `work` in its turn, unless `gone` has been aborted by then. */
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
