import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@spillway/shared/limits';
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
  private writing?: Promise<void>;
  private isClosing = false;
  private retry?: NodeJS.Timeout;

  constructor(private readonly write: (visits: Visit[]) => Promise<void>) {}

  note(player: string, name: string): void {
    if (this.unwritten.size < LIMITS.serverPlayers) this.unwritten.set(player, name);
    this.start();
  }

  /** Tries once more to write what is left, and stops retrying. */
  async close(): Promise<void> {
    this.isClosing = true;
    this.start();
    await this.writing;
    clearTimeout(this.retry);
  }

  private start(): void {
    clearTimeout(this.retry);
    if (this.unwritten.size > 0) this.writing ??= this.drain();
  }

  private async drain(): Promise<void> {
    while (this.unwritten.size > 0) {
      const visits = [...this.unwritten].slice(0, BATCH);
      for (const [player] of visits) this.unwritten.delete(player);
      try {
        await this.write(visits);
        if (!this.isClosing) await sleep(GAP_MS);
      } catch (error) {
        log.debug({ reason: String(error) }, 'Could not note a visitor');
        for (const [player, name] of visits)
          if (!this.unwritten.has(player)) this.unwritten.set(player, name);
        this.retry = setTimeout(() => this.start(), RETRY_MS);
        break;
      }
    }
    this.writing = undefined;
  }
}
