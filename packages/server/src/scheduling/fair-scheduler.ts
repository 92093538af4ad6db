import type { EventLoop, Scheduler, Task } from '@spillway/shared/task';

/** A task is paused at its first yield after this long. It bounds what a world with little to do has to wait. */
export const SLICE_MS = 1;
/**
 * Time that a world has used is forgotten with this time constant. It spans several ticks, so that a world is judged by
 * its whole tick, and it is short, so that a world that has slept is not ahead of the others for long.
 */
export const MEMORY_MS = 200;
/**
 * Once a task has begun, and for this many slices, its world counts as having used only a part of its share. So worlds
 * of about equal cost take whole steps in turn, and do not push each other's water out of the caches.
 */
const HEAD_START = { slices: 12, part: 0.75 };

/** A task that has been started, and the promise that waits for it. */
interface Job {
  task: Task<unknown>;
  /** How many of its world's slices it gets in a row. */
  weight: number;
  /** How many slices it has had. */
  slices: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/**
 * Shares one thread among worlds. Each slice of time goes to the world that has used the least of late, of those that have
 * work. So a cheap world gets all that it asks for at once, and the others get equal parts of the rest.
 */
export class FairScheduler {
  private readonly accounts = new Set<Account>();
  /** The jobs of each world that has any. They take slices in rotation, and the next is first. */
  private readonly ready = new Map<Account, Job[]>();
  private isRunning = false;

  constructor(private readonly loop: EventLoop) {}

  /** Opens an account for a world. It is that world's `Scheduler`. `onSwitch` is told when its work starts and stops. */
  open(world: string, onSwitch?: (isRunning: boolean) => void): Account {
    const account = new Account(world, this, onSwitch);
    this.accounts.add(account);
    return account;
  }

  /** The accounts that are open, from the one that has used the most time of late. */
  get costliestFirst(): Account[] {
    return [...this.accounts].sort((a, b) => b.share - a.share);
  }

  nowMs(): number {
    return this.loop.nowMs();
  }

  /** Tasks that the account has started still run to their end. */
  close(account: Account): void {
    this.accounts.delete(account);
  }

  run<Result>(account: Account, task: Task<Result>, weight: number): Promise<Result> {
    return new Promise((resolve, reject) => {
      const jobs = this.ready.get(account) ?? [];
      jobs.push({ task, weight, slices: 0, resolve, reject });
      this.ready.set(account, jobs);
      if (!this.isRunning) void this.runAll();
    });
  }

  private async runAll(): Promise<void> {
    this.isRunning = true;
    while (this.ready.size > 0) {
      // Timers and messages come first, as they may wake a world with a better claim.
      await this.loop.yieldControl();
      const [account, jobs] = [...this.ready].reduce((a, b) => (rankOf(...b) < rankOf(...a) ? b : a));
      const [job] = jobs;
      const hasEnded = account.charge(() => this.runSlice(job));
      if (hasEnded) jobs.shift();
      else if (++job.slices % job.weight === 0) jobs.push(...jobs.splice(0, 1));
      if (jobs.length === 0) this.ready.delete(account);
    }
    this.isRunning = false;
  }

  /** Returns whether the job has ended. */
  private runSlice(job: Job): boolean {
    try {
      const endMs = this.nowMs() + SLICE_MS;
      let step = job.task.next();
      while (!step.done && this.nowMs() < endMs) step = job.task.next();
      if (!step.done) return false;
      job.resolve(step.value);
    } catch (error) {
      job.reject(error);
    }
    return true;
  }
}

/** The world with the lowest rank gets the next slice. */
function rankOf({ share }: Account, [{ slices }]: Job[]): number {
  return slices > 0 && slices < HEAD_START.slices ? HEAD_START.part * share : share;
}

/** One world's use of its thread. Time is by the clock, so it includes any wait for a core. */
export class Account implements Scheduler {
  /** All the time that the world has used. */
  usedMs = 0;
  private latest = { share: 0, atMs: -Infinity };

  constructor(
    readonly world: string,
    readonly scheduler: FairScheduler,
    private readonly onSwitch?: (isRunning: boolean) => void,
  ) {}

  /** The share of the thread's time that the world has used of late, from 0 to 1. */
  get share(): number {
    const { share, atMs } = this.latest;
    return share * Math.exp((atMs - this.nowMs()) / MEMORY_MS);
  }

  nowMs(): number {
    return this.scheduler.nowMs();
  }

  run<Result>(task: Task<Result>, weight = 1): Promise<Result> {
    return this.scheduler.run(this, task, weight);
  }

  /** Does short work at once, such as reading a message, and counts its time. */
  charge<Result>(work: () => Result): Result {
    const startMs = this.nowMs();
    this.onSwitch?.(true);
    try {
      return work();
    } finally {
      this.onSwitch?.(false);
      const atMs = this.nowMs();
      this.usedMs += atMs - startMs;
      this.latest = { share: this.share + 1 - Math.exp((startMs - atMs) / MEMORY_MS), atMs };
    }
  }

  close(): void {
    this.scheduler.close(this);
  }
}
