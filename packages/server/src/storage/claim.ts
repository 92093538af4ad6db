import {
  type Journal,
  LostWorld,
  type StoredSnapshot,
  type StoredWorld,
} from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import { sql } from 'kysely';
import { warn } from '../log';
import { readAccess } from './access-store';
import {
  checkpointRow,
  hasDuplicate,
  insertCheckpoint,
  isCheckpointDue,
  packCheckpoint,
  thinCheckpoints,
} from './checkpoints';
import {
  compact,
  dropAllBut,
  insertEntry,
  insertSnapshot,
  lockWorld,
  quarantine,
  type ReadResult,
  readWorld,
  wholeCopy,
} from './contents';
import type { Database } from './database/database';
import { DiskFull, UnknownOutcome } from './database/failures';
import type { Queries } from './database/schema';
import { asBuffer, encodeRecord } from './records';
import { savesThrough, type SnapshotWriter } from './snapshot-records';

export const LEASE_MS = 6000;

/** The name of the checkpoint that holds what could still be read of a world with a damaged log. */
export const BEFORE_THE_DAMAGE = 'Up to the damaged edit';

/** The sole right to write a world. The epoch enforces it; the lease only tells others when to take over. */
export interface Claim extends StoredWorld, SnapshotWriter {
  /** Extends the lease. It rejects with `LostWorld`. */
  renew(): Promise<WorldAccess>;
  /** Replaces the world with a snapshot. Older snapshots and the log are deleted, so recovery never falls back to them. */
  replace(snapshot: StoredSnapshot): Promise<void>;
  /** Ends the lease, and never rejects. */
  release(): Promise<void>;
}

export interface ClaimOptions {
  holder: string;
  /** Whether to take the world even while another holder's lease lasts. */
  force: boolean;
}

export async function claimWorld(
  database: Database,
  id: string,
  { holder, force }: ClaimOptions,
): Promise<Claim | null> {
  const taken = await database.write(async (db) => {
    await lockWorld(db, id);
    return db
      .updateTable('worlds')
      .set((row) => ({ epoch: row('epoch', '+', 1), holder, lease_until: leaseEnd(database) }))
      .where('id', '=', id)
      .$if(!force, (query) =>
        query.where((row) => row.or([row('holder', '=', holder), row('lease_until', '<=', database.nowMs)])),
      )
      .returning(['epoch', 'logged_seq'])
      .executeTakeFirst();
  });
  if (!taken) return null;
  const writer = new Writer(database, id, taken.epoch, taken.logged_seq);
  try {
    const stored = await readWorld(database, id);
    await writer.handleDamage(stored);
    return {
      ...wholeCopy(id, stored),
      epoch: taken.epoch,
      journal: writer.journal,
      saveRecord: (seq, record) => writer.saveRecord(seq, record),
      keepRecord: (name, record) => writer.keepRecord(name, record),
      renew: () => writer.renew(),
      replace: (snapshot) => writer.replace(snapshot),
      release: () => writer.release(),
    };
  } catch (error) {
    await writer.release();
    throw error;
  }
}

function leaseEnd({ nowMs }: Database) {
  return sql<number>`${nowMs} + ${sql.lit(LEASE_MS)}`;
}

/**
 * Writes to a world for one epoch. Each write sends its large data first, and checks the epoch (the fence) after.
 * PostgreSQL times out an idle client, but not one that was paused halfway through a long message, so such a client
 * must not hold the lock on the world's row yet.
 */
class Writer implements SnapshotWriter {
  private isReleased = false;

  constructor(
    private readonly database: Database,
    private readonly id: string,
    private readonly epoch: number,
    private loggedSeq: number,
  ) {}

  readonly journal: Journal = {
    append: async (entry) => {
      await this.orLostWorld(
        this.database.changeInGroup(this.id, entry.edits.length, async (db) => {
          await insertEntry(db, this.id, entry, this.loggedSeq);
          await this.fence(db, { logged_seq: entry.seq });
        }),
      );
      this.loggedSeq = entry.seq;
    },
    ...savesThrough(this),
  };

  saveRecord(seq: number, record: Uint8Array): Promise<boolean> {
    return this.write(async (db) => {
      await this.insert(db, seq, record);
      await this.fence(db);
      await compact(db, this.id);
      return isCheckpointDue(db, this.id);
    });
  }

  async keepRecord(name: string | null, record: Uint8Array): Promise<void> {
    const row = checkpointRow(this.database, this.id, name, asBuffer(record));
    await this.write(async (db) => {
      await insertCheckpoint(db, row);
      await this.fence(db);
      await thinCheckpoints(db, this.id);
    }).catch((error: unknown) => warn(`Could not keep a checkpoint of world ${this.id}`, error));
  }

  async renew(): Promise<WorldAccess> {
    try {
      return await this.write(async (db) => {
        await this.fence(db);
        // A renewal that was in progress during the release must not take the lease again.
        if (!this.isReleased) await this.row(db).set('lease_until', leaseEnd(this.database)).execute();
        return readAccess(db, this.id);
      });
    } catch (error) {
      // The room stays open, to tell its players why their edits are refused.
      if (error instanceof DiskFull) return this.database.read((db) => readAccess(db, this.id));
      throw error;
    }
  }

  async replace(snapshot: StoredSnapshot): Promise<void> {
    await this.change(1, async (db) => {
      const snapshotId = await this.insert(db, snapshot.seq, encodeRecord(snapshot));
      await this.fence(db);
      await dropAllBut(db, this.id, snapshotId);
    });
    this.loggedSeq = 0;
  }

  async release(): Promise<void> {
    this.isReleased = true;
    await this.database
      .write((db) => this.row(db).set({ holder: '', lease_until: 0 }).execute())
      .catch((error: unknown) =>
        warn(`Could not release world ${this.id}, so its lease will run out`, error),
      );
  }

  /** Quarantines damaged snapshots, so that no save deletes them, and keeps what a damaged log leaves as a checkpoint. */
  async handleDamage({ copy, damage, skipped }: ReadResult): Promise<void> {
    if (!copy) return;
    if (damage) {
      const row = packCheckpoint(this.database, this.id, BEFORE_THE_DAMAGE, copy);
      await this.write(async (db) => {
        if (await hasDuplicate(db, row)) return;
        await insertCheckpoint(db, row);
        await this.fence(db);
      });
    }
    if (skipped.length === 0) return;
    await this.write(async (db) => {
      await this.fence(db);
      await quarantine(db, this.id, 'snapshots', skipped);
    });
  }

  private insert(db: Queries, seq: number, record: Uint8Array): Promise<string> {
    return insertSnapshot(db, this.id, { seq, body: asBuffer(record), atMs: this.database.stampMs() });
  }

  private row(db: Queries) {
    return db.updateTable('worlds').where('id', '=', this.id).where('epoch', '=', this.epoch);
  }

  /**
   * Throws `LostWorld` if the epoch has changed. It updates the row to lock it, so no claim can come before the
   * commit.
   */
  private async fence(db: Queries, columns: { logged_seq?: number } = {}): Promise<void> {
    const { numUpdatedRows } = await this.row(db)
      .set({ epoch: this.epoch, ...columns })
      .executeTakeFirst();
    if (numUpdatedRows === 0n) throw lost();
  }

  private write<T>(work: (db: Queries) => Promise<T>): Promise<T> {
    return this.orLostWorld(this.database.write(work));
  }

  private change<T>(count: number, work: (db: Queries) => Promise<T>): Promise<T> {
    return this.orLostWorld(this.database.change(this.id, count, work));
  }

  /** Rejects with `LostWorld` if the write failed because this writer cannot go on. */
  private async orLostWorld<T>(write: Promise<T>): Promise<T> {
    try {
      return await write;
    } catch (cause) {
      if (cause instanceof LostWorld) throw cause;
      if (cause instanceof UnknownOutcome) throw new LostWorld(cause.message, { cause });
      // Before the fence, a lost world shows up as a duplicate key or a closed connection.
      throw (await this.isSuperseded()) ? lost() : cause;
    }
  }

  private isSuperseded(): Promise<boolean> {
    return this.database
      .read((db) => db.selectFrom('worlds').select('epoch').where('id', '=', this.id).executeTakeFirst())
      .then(
        (world) => world?.epoch !== this.epoch,
        () => false,
      );
  }
}

function lost(): LostWorld {
  return new LostWorld('Another server has opened this world, or it was restored or deleted.');
}
