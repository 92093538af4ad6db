import type { Command } from '../../edits/command';
import type { Simulation } from '../../world/world';
import type { LogEntry, StepEffect, StoredSnapshot, WorldCopy } from '../log/journal';
import type { Recovered } from '../log/recovery';
import { replayBudgetOf, type Work, workForeseen, type WorkMeter, workOfSaving } from '../log/work';

/** A save is due once the log holds this share of the budget, so that it is stored before any edit has to wait. */
const SAVE_AT = 1 / 2;
/** Large edits wait from this share of the budget on. The rest is for small ones, which then play on during the save. */
const LARGE_EDITS_WAIT_AT = 3 / 4;
/** An edit is large if its work is this share of the budget. */
const LARGE_EDIT = 1 / 500;
/** A log that holds no more than this share of the budget takes any edit, as a save would gain next to nothing. */
const NEARLY_EMPTY = 1 / 10;
/** Steps call for an early save only once they have taken this many times as long as the save will. */
const STEPS_PER_SAVE = 10;

/** What a snapshot holds for the replay, and the call that says that it is stored. */
export interface CapturedWork {
  fields: Pick<StoredSnapshot, 'work' | 'effects'>;
  noteStored(): void;
}

/**
 * Keeps the replay of a world's log within its budget. It asks for early saves, and writes into each entry what a replay
 * needs to leave the steps out. Work that cannot be left out has a hard limit, at which edits wait for a save.
 */
export class ReplayLimiter {
  readonly meter: WorkMeter;
  /** Set while saves fail. Nothing then waits for one, or asks for one early. */
  private isSuspended = false;
  private readonly world: Simulation;
  /** The totals at the newest stored snapshot, and after the last log entry. */
  private stored: Work;
  private logged: Work;
  private storedSeq: number;
  private effects: StepEffect[];
  /** Why the edits that were turned away since the last stored snapshot wait. */
  private waiting: 'none' | 'edit' | 'challenge' = 'none';

  constructor(
    private readonly live: Recovered,
    { snapshot, log }: WorldCopy,
  ) {
    this.world = live.timeline.world;
    this.meter = live.meter;
    this.stored = { all: snapshot.work ?? 0, needed: 0 };
    this.logged = this.meter.totals;
    this.storedSeq = snapshot.seq;
    this.effects = log.length > 0 ? [] : [...(snapshot.effects ?? [])];
  }

  /** Whether a save should begin now. Work after the last entry is never replayed, so it calls for none. */
  get wantsSave(): boolean {
    const { world, stored, logged } = this;
    if (this.isSuspended) return false;
    const limit = SAVE_AT * replayBudgetOf(world);
    return (
      this.hasWaitingEdit ||
      logged.needed - stored.needed > limit ||
      logged.all - stored.all > Math.max(limit, STEPS_PER_SAVE * workOfSaving(world))
    );
  }

  get hasWaitingEdit(): boolean {
    return this.waiting !== 'none';
  }

  /** Whether the water must stand still. In a challenge, steps would outrun the save that an edit waits for. */
  get holdsWater(): boolean {
    return this.waiting === 'challenge' && !this.isSuspended;
  }

  /** Whether a command, or with null a change of helm, may be logged now. If not, it must wait for a save. */
  admits(command: Command | null): boolean {
    const { world, meter, stored } = this;
    const isChallenge = world.challenge !== null || command?.tool === 'setChallenge';
    const total = isChallenge ? 'all' : 'needed';
    const budget = replayBudgetOf(world);
    const held = (meter[total] - stored[total]) / budget;
    if (held <= NEARLY_EMPTY || this.isSuspended) return true;
    const more = command ? workForeseen(world, command) / budget : 0;
    if (held + more <= (more < LARGE_EDIT ? 1 : LARGE_EDITS_WAIT_AT)) return true;
    if (this.waiting !== 'challenge') this.waiting = isChallenge ? 'challenge' : 'edit';
    return false;
  }

  /** Notes a command that a step has just applied. A challenge's steps are never left out, so its own are not kept. */
  noteEffect(command: StepEffect[1]): void {
    this.meter.noteCommand(command);
    if (!this.world.challenge) this.effects.push([this.live.timeline.seq + 1, command]);
  }

  /** The fields that the next log entry needs. */
  get entryFields(): Pick<LogEntry, 'work' | 'effects' | 'suspects'> {
    const { meter, effects, world } = this;
    return { work: meter.all, ...(effects.length > 0 && { effects, suspects: [...world.suspects] }) };
  }

  /** Call it once an entry with those fields is stored and applied. */
  noteEntry(): void {
    const { meter, stored } = this;
    this.effects = [];
    this.logged = meter.totals;
    // A challenge also needs the steps from before it began.
    if (this.world.challenge) this.stored = { ...stored, needed: meter.needed - (meter.all - stored.all) };
  }

  noteFailedSave(): void {
    this.isSuspended = true;
  }

  /** Call it as a snapshot is captured. */
  capture(): CapturedWork {
    const { totals } = this.meter;
    const { seq } = this.live.timeline;
    // The store keeps this snapshot and the one before, so no replay will start earlier than that one.
    const isNeeded = ([at]: StepEffect): boolean => at > this.storedSeq;
    const effects = this.effects.filter(isNeeded);
    return {
      fields: { work: totals.all, ...(effects.length > 0 && { effects }) },
      noteStored: () => {
        this.effects = this.effects.filter(isNeeded);
        [this.stored, this.storedSeq, this.waiting, this.isSuspended] = [totals, seq, 'none', false];
      },
    };
  }
}
