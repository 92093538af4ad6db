/** Long work, written as a generator that yields wherever it can be paused. */
export type Task<Result> = Generator<void, Result, void>;

export function runToEnd<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/** Wraps work that is too short to need a pause. */
// eslint-disable-next-line require-yield
export function* taskOf<Result>(work: () => Result): Task<Result> {
  return work();
}

/** Suits work of some microseconds for each item, as on one column. */
const ITEMS_AT_ONCE = 64;

/** Visits each item, and yields after every few. */
export function* forEachTask<Item>(items: Iterable<Item>, visit: (item: Item) => void): Task<void> {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % ITEMS_AT_ONCE === 0) yield;
  }
}

/** Runs tasks a little at a time, so that none blocks its thread. Tasks that run at once may interleave at any yield. */
export interface Scheduler {
  nowMs(): number;
  /** Beside other tasks of the same caller, a task gets time in proportion to its weight. The default is 1. */
  run<Result>(task: Task<Result>, weight?: number): Promise<Result>;
}

export interface EventLoop {
  nowMs(): number;
  /** Resolves once timers and sockets have had their turn. */
  yieldControl(): Promise<void>;
}

const TIME_SLICE_MS = 4;

/** Starts a task now, and runs it a few milliseconds at a time. It takes no account of other tasks. */
export async function runTimeSliced<Result>(task: Task<Result>, loop: EventLoop): Promise<Result> {
  for (let sinceMs = loop.nowMs(); ;) {
    const step = task.next();
    if (step.done) return step.value;
    if (loop.nowMs() - sinceMs < TIME_SLICE_MS) continue;
    await loop.yieldControl();
    sinceMs = loop.nowMs();
  }
}
