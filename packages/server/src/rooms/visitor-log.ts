import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@spillway/shared/limits';
import pLimit from 'p-limit';
import { log } from '../log';

const RETRY_MS = 1000;
/** The pause between two writes. A crowd's visits gather meanwhile, and share one commit. */
const GAP_MS = 50;
/** The most visits in one write. */
const BATCH = 256;

export type Visit = [player: string, name: string];

/** Records a world's visitors in the background, one write at a time. A write that fails is retried. */
export class VisitorLog {
  private readonly unwritten = new Map<string, string>();
  private readonly oneAtATime = pLimit(1);
  private writing?: Promise<void>;
  private isClosing = false;
  private retry?: NodeJS.Timeout;

  constructor(private readonly write: (visits: Visit[]) => Promise<void>) {}

  note(player: string, name: string): void {
    if (this.unwritten.size < LIMITS.serverPlayers) this.unwritten.set(player, name);
    this.start();
  }

  /** Resolves once every visit so far has been written, or has failed to be. */
  async flush(): Promise<void> {
    const batches = Math.max(1, Math.ceil(this.unwritten.size / BATCH));
    await Promise.all(Array.from({ length: batches }, () => this.writeBatch()));
  }

  /** Tries once more to write what is left, and stops retrying. */
  async close(): Promise<void> {
    this.isClosing = true;
    this.start();
    await this.writing;
    await this.oneAtATime(() => undefined);
  }

  private start(): void {
    clearTimeout(this.retry);
    if (this.unwritten.size > 0) this.writing ??= this.drain();
  }

  private async drain(): Promise<void> {
    while (this.unwritten.size > 0) {
      if (!(await this.writeBatch())) {
        if (!this.isClosing) this.retry = setTimeout(() => this.start(), RETRY_MS);
        break;
      }
      if (!this.isClosing) await sleep(GAP_MS);
    }
    this.writing = undefined;
  }

  /** Writes the oldest visits, after any write that is under way. Resolves to false if that fails. */
  private writeBatch(): Promise<boolean> {
    return this.oneAtATime(async () => {
      const visits = [...this.unwritten].slice(0, BATCH);
      for (const [player] of visits) this.unwritten.delete(player);
      try {
        if (visits.length > 0) await this.write(visits);
        return true;
      } catch (error) {
        log.debug({ reason: String(error) }, 'Could not note a visitor');
        for (const [player, name] of visits)
          if (!this.unwritten.has(player)) this.unwritten.set(player, name);
        this.start();
        return false;
      }
    });
  }
}
