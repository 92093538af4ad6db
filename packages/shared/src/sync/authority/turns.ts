import { type Scheduler, type Task, taskOf } from '../../task';

/** Players wait for turns, so these get more of a world's time than work beside them, such as encoding a save. */
const WEIGHT = 3;

/**
 * The lock on one world. A task that is paused leaves its world half changed, so whatever reads or changes the world takes
 * a turn. Turns run one at a time, in the order that they were asked for, while other worlds run between their yields.
 */
export class Turns {
  /** The turn that is under way is first. */
  private readonly queue: Task<void>[] = [];

  constructor(private readonly scheduler: Scheduler) {}

  take<Result>(task: Task<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.queue.push(settle(task, resolve, reject)) === 1) void this.scheduler.run(this.drain(), WEIGHT);
    });
  }

  /** Takes a turn for a short look at the world. */
  read<Result>(look: () => Result): Promise<Result> {
    return this.take(taskOf(look));
  }

  private *drain(): Task<void> {
    const { queue } = this;
    for (; queue.length > 0; queue.shift()) {
      yield* queue[0];
      if (queue.length > 1) yield;
    }
  }
}

function* settle<Result>(
  task: Task<Result>,
  resolve: (result: Result) => void,
  reject: (error: unknown) => void,
): Task<void> {
  try {
    resolve(yield* task);
  } catch (error) {
    reject(error);
  }
}
