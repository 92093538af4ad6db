import { LIMITS } from '../../limits';

/** This is far more than can be lost with one connection, which carries at most 64 unanswered edits. */
const REMEMBERED_REFUSALS = 1024;

export type RefusedEdit = [sender: string, counter: number, reason: string];

/**
 * The latest edits that were refused. A refusal can be lost with its connection, and a sender's counter alone
 * would then make the edit look stored.
 */
export class Refusals {
  /** The refusals that a replay would not reproduce. They wait here until a log entry stores them. */
  unlogged: RefusedEdit[] = [];

  constructor(private readonly latest: RefusedEdit[] = []) {}

  record(sender: string, counter: number, reason: string): void {
    if (this.reasonFor(sender, counter) !== undefined) return;
    remember(this.latest, [sender, counter, reason]);
  }

  /** Records the refusal of an edit that never reaches the log. */
  refuseUnlogged(...edit: RefusedEdit): void {
    this.record(...edit);
    remember(this.unlogged, edit);
  }

  reasonFor(sender: string, counter: number): string | undefined {
    return this.latest.find((edit) => edit[0] === sender && edit[1] === counter)?.[2];
  }

  of(sender: string): RefusedEdit[] {
    return this.latest.filter((edit) => edit[0] === sender);
  }

  entries(): RefusedEdit[] {
    return [...this.latest];
  }
}

/**
 * Adds to a bounded list. A sender who is refused endlessly evicts only their own refusals, which they were
 * sent long ago.
 */
function remember(list: RefusedEdit[], edit: RefusedEdit): void {
  const own = list.filter(([sender]) => sender === edit[0]);
  if (own.length >= LIMITS.waitingEdits) list.splice(list.indexOf(own[0]), 1);
  if (list.push(edit) > REMEMBERED_REFUSALS) list.shift();
}
