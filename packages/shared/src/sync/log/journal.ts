/** What is stored of a world, and what the authority asks of the storage. */
import type { Command } from '../../edits/command';
import type { StoredHistory } from '../../edits/history/history';
import type { WorldImage } from '../../world/image';
import type { RefusedEdit } from './refusals';

export interface LoggedEdit {
  player: string;
  sender: string;
  stroke: number;
  counter: number;
  command: Command;
}

/** An edit that is too large for one frame, and the slices of it that are still to do. */
export type SlicedEdit = [edit: LoggedEdit, slices: Command[]];

/** The edits of one frame. Their water is worked out again on replay, so the log outlives a change of rules. */
export interface LogEntry {
  seq: number;
  /** Steps taken before them. */
  tick: number;
  edits: LoggedEdit[];
  /** The senders whose chores went a slice further, before the edits. */
  resumed?: string[];
  /** Edits that were turned away since the entry before, and never stored. */
  refused?: RefusedEdit[];
}

/** That a checkpoint or a backup was put back. */
export interface Restore {
  /** The epoch in which it was written. A player who knows an earlier one has not been told of it. */
  epoch: number;
  what: 'all' | 'water';
  by: 'owner' | 'host';
}

/** A new world has none of the optional fields. */
export interface StoredSnapshot {
  seq: number;
  image: WorldImage;
  counters: [sender: string, counter: number][];
  refusals?: RefusedEdit[];
  chores?: SlicedEdit[];
  history?: StoredHistory;
  /** Rises when the land is restored from a checkpoint. An edit from an earlier era is sent only if its player says so. */
  era?: number;
  lastRestore?: Restore;
}

/** A world at one moment, which gives no right to write to it. */
export interface WorldCopy {
  snapshot: StoredSnapshot;
  log: LogEntry[];
}

/** This writer cannot go on: another has the world, or it is deleted, or a write may or may not have happened. */
export class LostWorld extends Error {
  override readonly name = 'LostWorld';
}

/** One world's place in storage. A promise resolves once the data would survive a crash. */
export interface Journal {
  /** Unless it rejects with a LostWorld, a rejection means that the entry is not stored. */
  append(entry: LogEntry): Promise<void>;
  /** The log up to the snapshot's frame is no longer needed. It may already hold later frames. */
  save(snapshot: StoredSnapshot): Promise<void>;
}

export interface StoredWorld extends WorldCopy {
  /** Higher at each load. */
  epoch: number;
  journal: Journal;
}
