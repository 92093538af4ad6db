import { perform } from '../edits/apply';
import type { Command } from '../edits/command';
import type { Author, StoredHistory } from '../edits/history';
import { Refusal } from '../refusal';
import { openImage, type WorldImage } from '../world/image';
import { type RefusedEdit, Refusals } from './refusals';
import { Timeline } from './timeline';

export interface LoggedEdit {
  player: string;
  sender: string;
  stroke: number;
  counter: number;
  command: Command;
}

export function authorOf({ player, sender, stroke }: LoggedEdit): Author {
  return { player, stroke: `${sender} ${stroke}` };
}

/** The edits of one frame. Their water is worked out again on replay, so the log outlives a change of rules. */
export interface LogEntry {
  seq: number;
  /** Steps taken before them. */
  tick: number;
  edits: LoggedEdit[];
}

export interface StoredSnapshot {
  seq: number;
  image: WorldImage;
  counters: [sender: string, counter: number][];
  /** A new world has neither. */
  refusals?: RefusedEdit[];
  history?: StoredHistory;
}

/** One world's place in storage. A promise resolves once the data would survive a crash. */
export interface Journal {
  append(entry: LogEntry): Promise<void>;
  /** The log up to the snapshot's frame is no longer needed. */
  save(snapshot: StoredSnapshot): Promise<void>;
}

export interface StoredWorld {
  /** Higher at each load. */
  epoch: number;
  snapshot: StoredSnapshot;
  log: LogEntry[];
  journal: Journal;
}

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

  note({ sender, counter }: LoggedEdit): void {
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

/** Opens the snapshot and replays the log, up to the last stored edit. */
export function recover({ epoch, snapshot, log }: Omit<StoredWorld, 'journal'>): {
  timeline: Timeline;
  counters: Counters;
  refusals: Refusals;
} {
  const { world, encoder } = openImage(snapshot.image);
  if (snapshot.history) world.history.load(snapshot.history);
  const counters = new Counters(snapshot.counters);
  const refusals = new Refusals(snapshot.refusals?.slice());
  for (const { tick, edits } of log) {
    world.step(tick - world.tick);
    for (const edit of edits) {
      counters.note(edit);
      try {
        perform(world, edit.command, authorOf(edit));
      } catch (error) {
        // Edits are stored before they are tried, and this one was refused then too.
        if (!(error instanceof Refusal)) throw error;
        refusals.note(edit.sender, edit.counter, error.message);
      }
    }
  }
  return {
    timeline: new Timeline(world, encoder, epoch, log.at(-1)?.seq ?? snapshot.seq),
    counters,
    refusals,
  };
}
