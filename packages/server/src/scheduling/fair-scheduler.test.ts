import type { Task } from '@spillway/shared/task';
import { describe, expect, test } from 'vitest';
import { type Account, FairScheduler, MEMORY_MS, SLICE_MS } from './fair-scheduler';
import { explainSlowness } from './slowness';

/** The time between two yields of the work in these tests. */
const PIECE_MS = 0.25;

/** A thread whose clock moves only when work is done, or when nothing is left but to wait for a timer. */
class FakeThread {
  nowMs = 0;
  idleMs = 0;
  readonly scheduler = new FairScheduler({
    nowMs: () => this.nowMs,
    yieldControl: () => new Promise((resolve) => (this.resume = resolve)),
  });
  private resume?: () => void;
  private timers: { atMs: number; fire: () => void }[] = [];

  *work(ms: number): Task<void> {
    for (let left = ms; left > 0; left -= PIECE_MS) yield void (this.nowMs += PIECE_MS);
  }

  /** Starts a world that always has work, in so many tasks at once. */
  busy(name: string, tasks = 1): Account {
    const account = this.scheduler.open(name);
    for (let i = 0; i < tasks; i++) void account.run(this.work(Infinity));
    return account;
  }

  /** Starts a world that has some work every 33 ms, and returns how long after it was due each tick ended. */
  ticking(account: Account, costMs: number): number[] {
    const delays: number[] = [];
    const tickAt = (atMs: number): void => {
      const fire = async (): Promise<void> => {
        await account.run(this.work(costMs));
        delays.push(this.nowMs - atMs);
        tickAt(atMs + 33);
      };
      this.timers.push({ atMs, fire: () => void fire() });
    };
    tickAt(this.nowMs);
    return delays;
  }

  async pass(ms: number): Promise<void> {
    for (const endMs = this.nowMs + ms; this.nowMs < endMs;) {
      const due = this.timers.filter(({ atMs }) => atMs <= this.nowMs);
      this.timers = this.timers.filter((timer) => !due.includes(timer));
      for (const { fire } of due) fire();
      const { resume } = this;
      this.resume = undefined;
      if (resume) resume();
      else {
        const wakeMs = Math.min(endMs, ...this.timers.map(({ atMs }) => atMs));
        this.idleMs += wakeMs - this.nowMs;
        this.nowMs = wakeMs;
      }
      await new Promise(setImmediate);
    }
  }
}

describe('the scheduler', () => {
  test.each([1, 3, 20])('makes a cheap world wait at most a slice beside %i busy ones', async (count) => {
    const thread = new FakeThread();
    for (let i = 0; i < count; i++) thread.busy(`busy ${i}`);
    await thread.pass(MEMORY_MS);
    const delays = thread.ticking(thread.scheduler.open('cheap'), 0.5);
    await thread.pass(30 * 33);
    expect(delays).toHaveLength(30);
    expect(Math.max(...delays)).toBeLessThanOrEqual(0.5 + SLICE_MS);
  });

  test('gives busy worlds equal parts of the rest, however many tasks they have, and is never idle', async () => {
    const thread = new FakeThread();
    const accounts = [thread.busy('one task'), thread.busy('five tasks', 5)];
    const delays = thread.ticking(thread.scheduler.open('a fifth of the thread'), 6.5);
    await thread.pass(60 * 33);
    expect([delays.length, thread.idleMs]).toEqual([60, 0]);
    for (const { usedMs } of accounts) expect(Math.abs(usedMs - (60 * (33 - 6.5)) / 2)).toBeLessThan(5);
  });

  test('lets worlds of equal cost take whole ticks in turn', async () => {
    const thread = new FakeThread();
    const delays = ['a', 'b', 'c', 'd'].map((name) => thread.ticking(thread.scheduler.open(name), 6.5));
    await thread.pass(30 * 33);
    expect(delays.map((ofWorld) => ofWorld[29]).sort((a, b) => a - b)).toEqual([6.5, 13, 19.5, 26]);
  });

  test('lets a world that has slept get only a little ahead', async () => {
    const thread = new FakeThread();
    const [old, sleeper] = [thread.busy('old'), thread.scheduler.open('sleeper')];
    await thread.pass(10 * MEMORY_MS);
    const before = old.usedMs;
    void sleeper.run(thread.work(Infinity));
    await thread.pass(5 * MEMORY_MS);
    // The two shares, e^−t and 1 − e^−t, meet at t = ln 2.
    expect(Math.abs(sleeper.usedMs - (old.usedMs - before) - MEMORY_MS * Math.LN2)).toBeLessThan(5);
  });

  test('ends a short task of a world beside its long one, and passes on results and errors', async () => {
    const thread = new FakeThread();
    const account = thread.busy('saving');
    function* divide(divisor: number): Task<number> {
      yield* thread.work(2);
      if (divisor === 0) throw new Error('by zero');
      return 6 / divisor;
    }
    const results = Promise.allSettled([account.run(divide(0)), account.run(divide(2))]);
    await thread.pass(12);
    expect(await results).toMatchObject([{ reason: { message: 'by zero' } }, { value: 3 }]);
  });

  test('shares a world’s time among its tasks by their weights', async () => {
    const thread = new FakeThread();
    const ended = thread
      .busy('saving')
      .run(thread.work(30), 3)
      .then(() => thread.nowMs);
    await thread.pass(50);
    expect(Math.abs((await ended) - (30 * 4) / 3)).toBeLessThanOrEqual(SLICE_MS);
  });

  test('counts work outside tasks', () => {
    const thread = new FakeThread();
    const account = thread.scheduler.open('crowded');
    account.charge(() => (thread.nowMs += 7));
    expect(account.usedMs).toBe(7);
  });
});

describe('a world that falls behind', () => {
  test('is blamed if it is costly, and otherwise the costly one is named', async () => {
    const thread = new FakeThread();
    const [costly, cheap] = [thread.busy('aaa'), thread.scheduler.open('bbb')];
    thread.ticking(cheap, 0.25);
    await thread.pass(8 * MEMORY_MS);
    expect([explainSlowness(costly, 40), explainSlowness(cheap, 80)]).toEqual([
      'The water runs at 40% of its speed, as this world cannot keep up with 99% of a thread',
      'The water runs at 80% of its speed, as world aaa held up its thread',
    ]);
  });

  test('on a thread with time to spare is not blamed', async () => {
    const thread = new FakeThread();
    const account = thread.scheduler.open('aaa');
    thread.ticking(account, 2);
    await thread.pass(5 * MEMORY_MS);
    expect(explainSlowness(account, 50)).toMatch(/the disk is slow or other programs have the CPU/);
  });
});
