import { applyCommandTask } from '../../edits/apply';
import { type Command, slice } from '../../edits/command';
import type { Author } from '../../edits/history/history';
import { Refusal } from '../../refusal';
import { runToEnd, type Task, taskOf } from '../../task';
import type { Outcome, Simulation } from '../../world/world';
import { Counters } from './counters';
import type { LogEntry, LoggedEdit, SlicedEdit, StoredSnapshot } from './journal';
import { Refusals } from './refusals';

type StoredProgress = Pick<StoredSnapshot, 'counters' | 'refusals' | 'chores'>;

type Work = Pick<LogEntry, 'helms' | 'resumed' | 'edits'>;

/** What became of an edit, or of one slice of it. */
export type ApplyResult =
  | { edit: LoggedEdit; command: Command; outcome: Outcome; isLast: boolean }
  | { edit: LoggedEdit; refusal: string };

export function authorOf({ player, sender, stroke }: LoggedEdit): Author {
  return { player, stroke: `${sender} ${stroke}` };
}

/** Applies log entries, and records which edits are done so that each applies once. A replay runs this same code. */
export class LogApplier {
  readonly counters: Counters;
  readonly refusals: Refusals;
  /** Each sender's sliced edit that is under way. Their later edits wait for it, and it continues if they leave. */
  readonly slicedEdits: Map<string, SlicedEdit>;

  constructor(
    private readonly world: Simulation,
    { counters, refusals = [], chores = [] }: StoredProgress,
  ) {
    this.counters = new Counters(counters);
    this.refusals = new Refusals([...refusals]);
    this.slicedEdits = new Map(chores.map((slicedEdit) => [slicedEdit[0].sender, slicedEdit]));
  }

  get stored(): StoredProgress {
    const { counters, refusals, slicedEdits } = this;
    return { counters: counters.entries(), refusals: refusals.entries(), chores: [...slicedEdits.values()] };
  }

  apply(work: Work, report: (result: ApplyResult) => void = () => undefined): void {
    runToEnd(this.applyTask(work, (result) => taskOf(() => report(result))));
  }

  /** Runs `report` after each edit or slice, before the next one changes the world. */
  *applyTask(
    { helms = [], resumed = [], edits }: Work,
    report: (result: ApplyResult) => Task<void>,
  ): Task<void> {
    this.world.states.setHelms(helms);
    for (const sender of resumed) {
      const slicedEdit = this.slicedEdits.get(sender);
      if (slicedEdit) yield* report(yield* this.advance(...slicedEdit));
    }
    for (const edit of edits) {
      // After a replay that left steps out, sand may lie in other tiles, and an undo may have more slices than it had.
      for (let earlier; (earlier = this.slicedEdits.get(edit.sender));)
        yield* report(yield* this.advance(...earlier));
      yield* report(yield* this.advance(edit));
    }
  }

  private *advance(edit: LoggedEdit, slices?: Command[]): Task<ApplyResult> {
    const { world, slicedEdits, counters } = this;
    const { sender, counter } = edit;
    slicedEdits.delete(sender);
    try {
      const [command, ...remaining] = slices ?? slice(world, edit.command, authorOf(edit));
      const outcome = yield* applyCommandTask(world, command, authorOf(edit));
      if (remaining.length > 0) slicedEdits.set(sender, [edit, remaining]);
      else counters.record(sender, counter);
      return { edit, command, outcome, isLast: remaining.length === 0 };
    } catch (error) {
      // Edits are stored before they are tried, so a replay refuses the same ones.
      if (!(error instanceof Refusal)) throw error;
      const refusal = slices ? `That was done only in part. ${error.message}` : error.message;
      counters.record(sender, counter);
      this.refusals.record(sender, counter, refusal);
      return { edit, refusal };
    }
  }
}
