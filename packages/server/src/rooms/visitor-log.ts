import { LIMITS } from '@spillway/shared/limits';
import { log } from '../log';

const RETRY_MS = 1000;

/** Records a world's visitors in the background, one write at a time. A write that fails is retried. */
export class VisitorLog {
  private readonly unwritten = new Map<string, string>();
  private writing?: Promise<void>;
  private retry?: NodeJS.Timeout;

  constructor(private readonly write: (player: string, name: string) => Promise<void>) {}

  note(player: string, name: string): void {
    if (this.unwritten.size < LIMITS.serverPlayers) this.unwritten.set(player, name);
    this.start();
  }

  /** Tries once more to write what is left, and stops retrying. */
  async close(): Promise<void> {
    this.start();
    await this.writing;
    clearTimeout(this.retry);
  }

  private start(): void {
    clearTimeout(this.retry);
    if (this.unwritten.size > 0) this.writing ??= this.drain();
  }

  private async drain(): Promise<void> {
    for (const [player, name] of this.unwritten) {
      this.unwritten.delete(player);
      try {
        await this.write(player, name);
      } catch (error) {
        log.debug({ reason: String(error) }, 'Could not note a visitor');
        if (!this.unwritten.has(player)) this.unwritten.set(player, name);
        this.retry = setTimeout(() => this.start(), RETRY_MS);
        break;
      }
    }
    this.writing = undefined;
  }
}
