/** What is stored of a world, and what the authority asks of the storage. */
import type { BreakCommand } from '../../damage/cells';
import type { Command } from '../../edits/command';
import type { StoredHistory } from '../../edits/history/history';
import type { MoveGatesCommand } from '../../fixtures/gate-motion';
import type { HelmChange } from '../../fixtures/helm';
import type { StoredFloods } from '../../flood/packed';
import type { WorldImage } from '../../world/image';
import type { RefusedEdit } from './refusals';

/** A command and who sent it. `counter` numbers the sender's edits, so that each applies once. */
export interface LoggedEdit {
  player: string;
  sender: string;
  stroke: number;
  counter: number;
  command: Command;
}

/** An edit that is too large for one frame, and the slices of it that are still to do. */
export type SlicedEdit = [edit: LoggedEdit, slices: Command[]];

/** What the steps of frame `seq` did to the land. A replay that leaves those steps out applies this in their place. */
export type StepEffect = [seq: number, command: BreakCommand | MoveGatesCommand];

/** The edits of one frame. A replay computes their water again, so the log stays valid when the rules change. */
export interface LogEntry {
  seq: number;
  /** How many steps the world had taken before these edits. */
  tick: number;
  edits: LoggedEdit[];
  /** The boats whose helms changed, before anything else in the entry. */
  helms?: HelmChange[];
  /** The senders whose sliced edits advanced by one slice, before `edits` were applied. */
  resumed?: string[];
  /** The edits that were refused since the previous entry, and never stored. */
  refused?: RefusedEdit[];
  /** The count of all work before these edits; see `work.ts`. An entry of format 1 lacks it, and so also `effects`. */
  work?: number;
  /** What steps did to the land since the previous entry. */
  effects?: StepEffect[];
  /** With `effects`, the voxels that then waited for a search. */
  suspects?: number[];
}

/** A record that a checkpoint or a backup was restored. */
export interface Restore {
  /** The epoch in which the restore was written. A player who last saw an earlier epoch has not been told of it. */
  epoch: number;
  what: 'all' | 'water';
  by: 'owner' | 'host';
}

/** A world after frame `seq`, as it is stored. A new world has none of the optional fields. */
export interface StoredSnapshot {
  seq: number;
  image: WorldImage;
  counters: [sender: string, counter: number][];
  refusals?: RefusedEdit[];
  /** The sliced edits that are under way. */
  chores?: SlicedEdit[];
  history?: StoredHistory;
  floods?: StoredFloods;
  /** The count of all work up to this snapshot. */
  work?: number;
  /** The effects that no log entry has yet. The next entry takes them, in case this snapshot is found damaged. */
  effects?: StepEffect[];
  /**
   * Rises when the land is restored from a checkpoint. An edit from an earlier era is sent only if its player
   * says so.
   */
  era?: number;
  lastRestore?: Restore;
}

/** A read-only copy of a stored world at one moment. */
export interface WorldCopy {
  snapshot: StoredSnapshot;
  log: LogEntry[];
}

/**
 * This writer must stop: another process has the world, or the world is deleted, or a write may or may not
 * have happened.
 */
export class LostWorld extends Error {
  override readonly name = 'LostWorld';
}

/** The storage of one world. Each promise resolves once the data would survive a crash. */
export interface Journal {
  /** Stores an entry. Any rejection but a LostWorld means that the entry is not stored. */
  append(entry: LogEntry): Promise<void>;
  /** Stores a snapshot, which replaces the log up to its frame. The log may already hold later frames. */
  save(snapshot: StoredSnapshot): Promise<void>;
  /** Stores a snapshot as a checkpoint from before a flood's damage. The world itself stays as it is. */
  keepBeforeFlood(snapshot: StoredSnapshot): Promise<void>;
}

export interface StoredWorld extends WorldCopy {
  /** A number that rises each time the world is loaded. */
  epoch: number;
  journal: Journal;
}
