/** Long work, written as a generator that yields wherever it can be paused. */
export type Task<Result> = Generator<void, Result, void>;

export function runToEnd<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

export interface Scheduler {
  nowMs(): number;
  /** Resolves once timers and sockets have had their turn. */
  yieldControl(): Promise<void>;
}

const TIME_SLICE_MS = 4;

/** Runs a task a few milliseconds at a time, so that it does not block the thread. */
export async function runTimeSliced<Result>(task: Task<Result>, scheduler: Scheduler): Promise<Result> {
  for (let sinceMs = scheduler.nowMs(); ;) {
    const step = task.next();
    if (step.done) return step.value;
    if (scheduler.nowMs() - sinceMs < TIME_SLICE_MS) continue;
    await scheduler.yieldControl();
    sinceMs = scheduler.nowMs();
  }
}
