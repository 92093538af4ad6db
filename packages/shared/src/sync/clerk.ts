import { perform } from '../edits/apply';
import { type Command, slice } from '../edits/command';
import type { Author } from '../edits/history';
import { Refusal } from '../refusal';
import type { Outcome, Simulation } from '../world/world';
import { Counters } from './counters';
import type { Chore, LogEntry, LoggedEdit, StoredSnapshot } from './journal';
import { Refusals } from './refusals';

type Books = Pick<StoredSnapshot, 'counters' | 'refusals' | 'chores'>;

/** What became of an edit, or of one slice of it. */
export type Deed =
  | { edit: LoggedEdit; command: Command; outcome: Outcome; isLast: boolean }
  | { edit: LoggedEdit; refusal: string };

export function authorOf({ player, sender, stroke }: LoggedEdit): Author {
  return { player, stroke: `${sender} ${stroke}` };
}

/** Carries out log entries, and keeps the books by which each edit applies once. A replay runs this same code. */
export class Clerk {
  readonly counters: Counters;
  readonly refusals: Refusals;
  /** By sender, whose later edits wait for it. It goes on if the sender leaves. */
  readonly chores: Map<string, Chore>;

  constructor(
    private readonly world: Simulation,
    { counters, refusals = [], chores = [] }: Books,
  ) {
    this.counters = new Counters(counters);
    this.refusals = new Refusals([...refusals]);
    this.chores = new Map(chores.map((chore) => [chore[0].sender, chore]));
  }

  get books(): Books {
    const { counters, refusals, chores } = this;
    return { counters: counters.entries(), refusals: refusals.entries(), chores: [...chores.values()] };
  }

  /** `report` is called after each deed, while the world is as that left it. */
  carryOut(
    { resumed = [], edits }: Pick<LogEntry, 'resumed' | 'edits'>,
    report: (deed: Deed) => void = () => undefined,
  ): void {
    for (const sender of resumed) {
      const chore = this.chores.get(sender);
      if (chore) report(this.advance(...chore));
    }
    for (const edit of edits) report(this.advance(edit));
  }

  private advance(edit: LoggedEdit, slices?: Command[]): Deed {
    const { world, chores, counters } = this;
    const { sender, counter } = edit;
    chores.delete(sender);
    try {
      const [command, ...left] = slices ?? slice(world, edit.command, authorOf(edit));
      const outcome = perform(world, command, authorOf(edit));
      if (left.length > 0) chores.set(sender, [edit, left]);
      else counters.note(sender, counter);
      return { edit, command, outcome, isLast: left.length === 0 };
    } catch (error) {
      // Edits are stored before they are tried, so a replay refuses the same ones.
      if (!(error instanceof Refusal)) throw error;
      const refusal = slices ? `That was done only in part. ${error.message}` : error.message;
      counters.note(sender, counter);
      this.refusals.note(sender, counter, refusal);
      return { edit, refusal };
    }
  }
}
