import pLimit from 'p-limit';
import { storeFloodsTask } from '../../flood/packed';
import { runTimeSliced, type Scheduler } from '../../task';
import { takeImageTask } from '../../world/image';
import type { Journal, StoredSnapshot, StoredWorld } from '../log/journal';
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

  /** Keeps the world as it is at this call as a checkpoint. It is paused, or a restore would only repeat the damage. */
  keepBeforeFlood(): void {
    const encode = this.capture();
    this.oneAtATime(async () => {
      const snapshot = await encode();
      const { header } = snapshot.image;
      header.settings = { ...header.settings, speed: 0 };
      await this.journal.keepBeforeFlood(snapshot);
    }).catch((error: unknown) => this.environment.warn('Could not keep a checkpoint before a flood', error));
  }

  private async write(): Promise<void> {
    const { changes } = this;
    if (changes === this.savedChanges) return;
    const encode = this.capture();
    const floods = this.live.floods.capture();
    const snapshot = await encode();
    if (floods.length > 0) snapshot.floods = await runTimeSliced(storeFloodsTask(floods), this.environment);
    await this.journal.save(snapshot);
    this.savedChanges = changes;
  }

  /** Captures the world now, and returns a function that does the slow encoding. */
  private capture(): () => Promise<StoredSnapshot> {
    const { timeline, applier } = this.live;
    const { world, encoder, seq, era, lastRestore } = timeline;
    const rest = { seq, era, lastRestore, ...applier.stored, history: world.history.stored() };
    const task = takeImageTask(world, encoder);
    return async () => ({ ...rest, image: await runTimeSliced(task, this.environment) });
  }
}
