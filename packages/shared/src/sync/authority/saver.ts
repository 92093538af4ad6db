import pLimit from 'p-limit';
import { runTimeSliced, type Scheduler } from '../../task';
import { takeImageTask } from '../../world/image';
import type { Journal, StoredWorld } from '../log/journal';
import type { Recovered } from '../log/recovery';

const SAVE_EVERY_MS = 30_000;

/**
 * Takes snapshots of a running world, one at a time. Each is captured between two frames, and encoded while
 * play goes on.
 */
export class Saver {
  private readonly journal: Journal;
  private changes: number;
  private savedChanges = 0;
  private dueMs: number;
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly live: Recovered,
    { journal, log }: StoredWorld,
    private readonly environment: Scheduler & { warn(message: string, cause: unknown): void },
  ) {
    this.journal = journal;
    this.changes = log.length;
    this.dueMs = environment.nowMs() + SAVE_EVERY_MS;
  }

  noteChange(): void {
    this.changes++;
  }

  saveIfDue(): void {
    if (this.environment.nowMs() < this.dueMs) return;
    this.dueMs = Infinity;
    this.save().catch((error: unknown) => this.environment.warn('Could not save the world', error));
  }

  save(): Promise<void> {
    return this.oneAtATime(() => this.write()).finally(
      () => (this.dueMs = this.environment.nowMs() + SAVE_EVERY_MS),
    );
  }

  private async write(): Promise<void> {
    const { changes } = this;
    if (changes === this.savedChanges) return;
    const { timeline, applier } = this.live;
    const { world, encoder, seq, era, lastRestore } = timeline;
    const rest = { seq, era, lastRestore, ...applier.stored, history: world.history.stored() };
    const image = await runTimeSliced(takeImageTask(world, encoder), this.environment);
    await this.journal.save({ ...rest, image });
    this.savedChanges = changes;
  }
}
