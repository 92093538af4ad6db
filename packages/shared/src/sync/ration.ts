import { Refusal } from '../refusal';

const WINDOW_MS = 10_000;

/** Allows something a number of times in any ten seconds. */
export class Ration {
  private timesMs: number[] = [];

  constructor(
    private readonly limit: number,
    private readonly what: string,
  ) {}

  take(nowMs: number): void {
    this.timesMs = this.timesMs.filter((timeMs) => nowMs - timeMs < WINDOW_MS);
    if (this.timesMs.length >= this.limit) {
      throw new Refusal(`Too many ${this.what}; the limit is ${this.limit} in ten seconds. Wait a moment.`);
    }
    this.timesMs.push(nowMs);
  }
}
