/** All that the main thread and a world's thread say to each other. Each open world has a channel of its own. */
import type { MessagePort } from 'node:worker_threads';
import type { ChallengeInfo } from '@spillway/shared/routes';
import type { LogEntry, WorldCopy } from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import type { Guest } from '@spillway/shared/sync/protocol/protocol';
import type { FloodQuery } from '../rooms/flood-maps';
import type { SnapshotWriter } from '../storage/snapshot-records';
import type { ClonedError } from './channel';

/** The one message that a thread itself is sent: a new world's channel. */
export interface NewWorld {
  id: string;
  /** Stands for the world in shared memory. It is never 0. */
  number: number;
  port: MessagePort;
}

/** A running world's figures. The counts and the time are totals since it was opened. */
export interface WorldReport {
  players: number;
  ticks: number;
  steps: number;
  edits: number;
  refusals: number;
  cpuSeconds: number;
  memoryBytes: number;
}

/** What a world has to tell since its last update, beside its messages. */
export interface Update {
  report: WorldReport;
  tickSeconds: number[];
  /** The sockets to close, after they have been sent their messages. */
  closed: number[];
}

/** The calls of the main thread. It gives each socket a number, which the world never sees again after `leave`. */
export interface ToWorld {
  open(stored: WorldCopy & { epoch: number }, access: WorldAccess): Promise<WorldReport>;
  /** Starts the ticks, and resolves once they have stopped. It rejects if one fails. */
  run(): Promise<void>;
  stop(): void;
  join(socket: number, guest: Guest): void;
  receive(batch: Uint8Array): void;
  leave(socket: number): void;
  setAccess(access: WorldAccess): void;
  /** Answers once the world has handled all earlier calls, and has sent what came of them. */
  sync(): void;
  save(): Promise<void>;
  floodMaps(query: FloodQuery): Promise<Uint8Array>;
  challenge(): Promise<ChallengeInfo>;
  /** The scene that the world's challenge began with, or null in free play, as msgpack. */
  challengeStart(): Promise<Uint8Array>;
}

/** The calls of a world. */
export interface FromWorld extends SnapshotWriter {
  append(entry: LogEntry): Promise<void>;
  update(batch: Uint8Array, update: Update): void;
  noteVisitor(player: string, name: string): void;
  warn(message: string, cause?: ClonedError): void;
}
