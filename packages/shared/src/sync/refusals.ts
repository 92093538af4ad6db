/** Far more than can be lost with one connection, which carries at most 64 unanswered edits. */
const REMEMBERED_REFUSALS = 1024;

export type RefusedEdit = [sender: string, counter: number, reason: string];

/**
 * The latest edits that were refused. A refusal can be lost with its connection, and a sender's counter alone
 * would then pass the edit off as stored.
 */
export class Refusals {
  /** Those that a replay would not come by, until a log entry has them. */
  unlogged: RefusedEdit[] = [];

  constructor(private readonly latest: RefusedEdit[] = []) {}

  note(sender: string, counter: number, reason: string): void {
    if (this.reasonFor(sender, counter) !== undefined) return;
    if (this.latest.push([sender, counter, reason]) > REMEMBERED_REFUSALS) this.latest.shift();
  }

  /** For an edit that never reaches the log. */
  turnAway(...edit: RefusedEdit): void {
    this.note(...edit);
    if (this.unlogged.push(edit) > REMEMBERED_REFUSALS) this.unlogged.shift();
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
