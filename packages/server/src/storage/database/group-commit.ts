import { UnknownOutcome } from './failures';

interface Waiting<Write> {
  write: Write;
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** Gives the writes of one turn of the event loop one transaction, so that they wait for the disk only once. */
export class GroupCommit<Write> {
  private readonly waiting: Waiting<Write>[] = [];

  /** `commit` stores all of its writes or none, unless it rejects with `UnknownOutcome`. */
  constructor(private readonly commit: (writes: Write[]) => Promise<unknown>) {}

  add(write: Write): Promise<void> {
    if (this.waiting.length === 0) setImmediate(() => void this.settle(this.waiting.splice(0)));
    return new Promise((resolve, reject) => this.waiting.push({ write, resolve, reject }));
  }

  private async settle(group: Waiting<Write>[]): Promise<void> {
    try {
      await this.commit(group.map(({ write }) => write));
      for (const { resolve } of group) resolve();
    } catch (error) {
      if (group.length === 1 || error instanceof UnknownOutcome)
        for (const { reject } of group) reject(error);
      // One write's failure must not be another's, so each is tried alone.
      else for (const one of group) await this.settle([one]);
    }
  }
}
