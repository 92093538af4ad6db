import { LRUCache } from 'lru-cache';

/** This is far more than the number of pages that can be waiting to send an edit again. */
const REMEMBERED_SENDERS = 4096;

/** The counter of the last stored edit of each recent sender. */
export class Counters {
  private readonly last = new LRUCache<string, number>({ max: REMEMBERED_SENDERS });

  constructor(entries: [string, number][]) {
    for (const [sender, counter] of entries) this.record(sender, counter);
  }

  of(sender: string): number {
    // Reading must not reorder the senders: the order is stored, and a replay does not make the same reads.
    return this.last.peek(sender) ?? 0;
  }

  record(sender: string, counter: number): void {
    this.last.set(sender, counter);
  }

  /** Lists the senders by their last edit, oldest first. */
  entries(): [string, number][] {
    return [...this.last.entries()].reverse();
  }
}
