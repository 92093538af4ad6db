import { readFileSync } from 'node:fs';
import type { Command } from '@spillway/shared/edits/command';
import { pack } from '@spillway/shared/packing';
import { Authority } from '@spillway/shared/sync/authority/authority';
import type { Seat } from '@spillway/shared/sync/authority/seat';
import type { Journal, LogEntry, StoredSnapshot } from '@spillway/shared/sync/log/journal';
import { packCommand } from '@spillway/shared/sync/protocol/packed';
import { ToServer } from '@spillway/shared/sync/protocol/protocol';
import { runToEnd } from '@spillway/shared/task';
import { TEST_ACCESS } from '@spillway/shared/testing/simulated-room';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { decodeRecord } from '../../packages/server/src/storage/records';

export function readRecord<Content>(file: string): Content {
  const content = decodeRecord<Content>(readFileSync(file));
  if (content === undefined) throw new Error(`${file} is damaged. Delete it.`);
  return content;
}

/** A stored world that is played by its owner, with no socket, and on a clock that moves only by ticks. */
export class Room {
  readonly authority: Authority;
  private readonly seat: Seat;
  private nowMs = 0;
  private counter = 0;

  constructor(snapshot: StoredSnapshot, log: LogEntry[], journal: Journal) {
    this.authority = new Authority({ epoch: 1, snapshot, log, journal }, TEST_ACCESS, {
      nowMs: () => this.nowMs,
      run: (task) => Promise.resolve(runToEnd(task)),
      warn(message, cause) {
        throw new Error(message, { cause });
      },
      onFellBehind: () => undefined,
    });
    const guest = {
      player: 'owner',
      sender: 'owner',
      name: 'Owner',
      role: 'owner',
      secret: 'owner',
    } as const;
    this.seat = this.authority.join(guest, { send: () => undefined, close: () => undefined });
  }

  get hasWaitingEdits(): boolean {
    return this.seat.waiting.length + this.authority.applier.slicedEdits.size > 0;
  }

  edit(command: Command): void {
    this.seat.receive(pack([ToServer.Edit, ++this.counter, this.counter, packCommand(command)]));
  }

  async tick(): Promise<void> {
    this.nowMs += 1000 / TICKS_PER_SECOND;
    await this.authority.tick();
  }

  leave(): void {
    this.authority.leave(this.seat);
  }
}
