/** Far more pages than can be waiting to send an edit again. */
const REMEMBERED_SENDERS = 4096;

/** The last stored edit of each recent sender. */
export class Counters {
  private readonly last: Map<string, number>;

  constructor(entries: [string, number][]) {
    this.last = new Map(entries);
  }

  of(sender: string): number {
    return this.last.get(sender) ?? 0;
  }

  note(sender: string, counter: number): void {
    this.last.delete(sender);
    this.last.set(sender, counter);
    for (const oldest of this.last.keys()) {
      if (this.last.size <= REMEMBERED_SENDERS) break;
      this.last.delete(oldest);
    }
  }

  entries(): [string, number][] {
    return [...this.last];
  }
}
