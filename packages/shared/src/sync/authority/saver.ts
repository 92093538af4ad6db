import pLimit from 'p-limit';
import { type PackedTile, type StoredFloods, storeFloodsTask } from '../../flood/packed';
import type { Scheduler, Task } from '../../task';
import { takeImageTask } from '../../world/image';
import type { Journal, StoredSnapshot, StoredWorld } from '../log/journal';
import type { Recovered } from '../log/recovery';
import type { CapturedWork, ReplayLimiter } from './replay-limiter';
import type { Turns } from './turns';

const SAVE_EVERY_MS = 30_000;
/** The first saves of worlds that open together, as those of a class do, are spread over this long. */
const SAVE_SPREAD_MS = 10_000;

export interface SaverEnvironment extends Scheduler {
  warn(message: string, cause?: unknown): void;
  /** How much sooner than others this world saves, from 0 to 1. */
  savePhase?: number;
}

interface Capture {
  /** How many changes the world had had. */
  changes: number;
  encode: () => Promise<StoredSnapshot>;
  floods: StoredFloods<PackedTile>;
  work: CapturedWork;
}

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
    private readonly environment: SaverEnvironment,
    private readonly turns: Turns,
    private readonly replayLimiter: ReplayLimiter,
  ) {
    this.journal = journal;
    this.changes = log.length;
    this.dueMs = environment.nowMs() + SAVE_EVERY_MS - (environment.savePhase ?? 0) * SAVE_SPREAD_MS;
  }

  noteChange(): void {
    this.changes++;
  }

  saveIfDue(): void {
    const { activeCount, pendingCount } = this.oneAtATime;
    if (activeCount + pendingCount > 0) return;
    if (this.environment.nowMs() < this.dueMs && !this.replayLimiter.wantsSave) return;
    this.save().catch((error: unknown) => this.environment.warn('Could not save the world', error));
  }

  save(): Promise<void> {
    return this.oneAtATime(async () => {
      try {
        await this.write();
      } catch (error) {
        this.replayLimiter.noteFailedSave();
        throw error;
      } finally {
        this.dueMs = this.environment.nowMs() + SAVE_EVERY_MS;
      }
    });
  }

  /**
   * Keeps the world as it is in the caller's turn as a checkpoint. It is paused, or a restore would only repeat the
   * damage.
   */
  *keepBeforeFlood(): Task<void> {
    const encode = yield* this.capture();
    this.oneAtATime(async () => {
      const snapshot = await encode();
      const { header } = snapshot.image;
      header.settings = { ...header.settings, speed: 0 };
      await this.journal.keepBeforeFlood(snapshot);
    }).catch((error: unknown) => this.environment.warn('Could not keep a checkpoint before a flood', error));
  }

  private async write(): Promise<void> {
    const captured = await this.turns.take(this.captureChanges());
    if (!captured) return;
    const { changes, encode, floods, work } = captured;
    const snapshot = { ...(await encode()), ...work.fields };
    if (floods.length > 0) snapshot.floods = await this.environment.run(storeFloodsTask(floods));
    await this.journal.save(snapshot);
    this.savedChanges = changes;
    work.noteStored();
  }

  private *captureChanges(): Task<Capture | null> {
    const { changes } = this;
    if (changes === this.savedChanges) return null;
    const work = this.replayLimiter.capture();
    return { changes, work, encode: yield* this.capture(), floods: yield* this.live.floods.captureTask() };
  }

  /** Captures the world now, and returns a function that does the slow encoding. */
  private *capture(): Task<Capture['encode']> {
    const { timeline, applier } = this.live;
    const { world, encoder, seq, era, lastRestore } = timeline;
    // This turn may have been waiting behind a step that failed.
    world.water.assertWhole();
    yield* encoder.land.refreshTask();
    yield* encoder.water.refreshTask();
    const rest = { seq, era, lastRestore, ...applier.stored, history: world.history.stored() };
    const task = takeImageTask(world, encoder);
    return async () => ({ ...rest, image: await this.environment.run(task) });
  }
}
