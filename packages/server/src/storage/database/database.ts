import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { Refusal } from '@spillway/shared/refusal';
import { type AccessMode, Kysely, type RawBuilder } from 'kysely';
import { warn } from '../../log';
import { newId } from '../ids';
import type { DatabaseDriver } from './driver';
import { cannotKeepWorlds, CannotWrite, DiskFull, translateError } from './failures';
import { GroupCommit } from './group-commit';
import { describePostgres, isPostgresUrl, openPostgres } from './postgres';
import type { Receipts } from './receipts';
import { migrate, type Queries, type Tables } from './schema';
import { openSqlite } from './sqlite';

/** Where worlds are stored: in a data folder, unless the URL of a PostgreSQL database is given. */
export interface DatabaseLocation {
  data: string;
  database?: string;
}

/**
 * A probe writes more than an ordinary edit, so it fails no later than one. Anyone can trigger it, so success is
 * cached.
 */
const PROBE = { bytes: 64 * 1024, cacheMs: 1000 };

/** Names a location for a message, without any password. */
export function describeLocation({ data, database }: DatabaseLocation): string {
  return database ? describePostgres(database) : resolve(data);
}

type Change<T> = [id: string, count: number, work: (db: Queries) => Promise<T>];

export class Database {
  readonly nowMs: RawBuilder<number>;
  /** Only SQLite has receipts. */
  readonly receipts?: Receipts;
  private readonly kysely: Kysely<Tables>;
  private readonly groups = new GroupCommit<Change<void>>((changes) => this.changeAll(changes));
  private lastStampMs = 0;
  private probeExpiresMs = 0;

  private constructor(private readonly driver: DatabaseDriver) {
    this.kysely = new Kysely({ dialect: driver.dialect });
    this.nowMs = driver.nowMs;
    this.receipts = driver.receipts;
  }

  /** Makes the tables if need be, and brings them up to date. */
  static async open(location: DatabaseLocation): Promise<Database> {
    if (location.database && !isPostgresUrl(location.database)) {
      throw new Refusal('The database must be a URL such as postgres://user:password@host/name.');
    }
    let database: Database | undefined;
    try {
      const driver = location.database ? openPostgres(location.database) : await openSqlite(location.data);
      database = new Database(driver);
      await database.prepare();
      return database;
    } catch (cause) {
      await database?.close();
      throw cannotKeepWorlds(describeLocation(location), cause);
    }
  }

  close(): Promise<void> {
    return this.kysely.destroy();
  }

  /** Runs a read-only transaction, which sees the database at one moment. */
  read<T>(work: (db: Queries) => Promise<T>): Promise<T> {
    return this.transact('read only', work);
  }

  /** Runs a write transaction. If it rejects, nothing is stored, unless the error is `UnknownOutcome`. */
  write<T>(work: (db: Queries) => Promise<T>): Promise<T> {
    return this.transact('read write', work);
  }

  /**
   * Writes `count` changes that a user will be told are stored. They are counted in the receipt, so that a loss is
   * noticed.
   */
  async change<T>(...change: Change<T>): Promise<T> {
    return (await this.changeAll([change]))[0];
  }

  /** Like `change`, but it may share its transaction with other worlds' changes, and `work` may run twice. */
  changeInGroup(...change: Change<void>): Promise<void> {
    return this.driver.hasOneWriter ? this.groups.add(change) : this.change(...change);
  }

  /** Runs a write that deletes. It works on a full disk too, and the space goes back to the file system. */
  reclaim<T>(work: (db: Queries) => Promise<T>): Promise<T> {
    return this.withReserve(async () => {
      const result = await this.write(work);
      await this.shrinkNow();
      return result;
    });
  }

  /** Returns to the file system the space that an earlier deletion could not. */
  shrink(): Promise<void> {
    return this.withReserve(() => this.shrinkNow());
  }

  /** Rejects with `DiskFull` or `CannotWrite` unless a real write succeeds. It leaves nothing behind. */
  async probe(): Promise<void> {
    if (performance.now() < this.probeExpiresMs) return;
    const fact = { name: `probe ${newId()}`, value: randomBytes(PROBE.bytes / 2).toString('hex') };
    await this.write(async (db) => {
      await db.insertInto('facts').values(fact).execute();
      await db.deleteFrom('facts').where('name', '=', fact.name).execute();
    }).catch((error: unknown) => {
      throw error instanceof DiskFull ? error : new CannotWrite(error);
    });
    this.probeExpiresMs = performance.now() + PROBE.cacheMs;
  }

  /** Returns the time, but never the same value twice, so that rows sort in the order that they were made. */
  stampMs(): number {
    return (this.lastStampMs = Math.max(Date.now(), this.lastStampMs + 1));
  }

  private async changeAll<T>(changes: Change<T>[]): Promise<T[]> {
    const results: T[] = [];
    const receipts: ((() => void) | undefined)[] = [];
    await this.write(async (db) => {
      for (const [id, count, work] of changes) {
        results.push(await work(db));
        receipts.push(await this.receipts?.count(db, id, count));
      }
    });
    for (const writeReceipt of receipts) writeReceipt?.();
    return results;
  }

  private prepare(): Promise<void> {
    return this.withReserve(() =>
      this.write(async (db) => {
        await migrate(db, this.driver);
        await this.receipts?.reportLosses(db);
      }),
    );
  }

  private withReserve<T>(work: () => Promise<T>): Promise<T> {
    return this.driver.reserve?.lendTo(work) ?? work();
  }

  /** A failure loses nothing, so it is only logged. */
  private async shrinkNow(): Promise<void> {
    await this.driver
      .shrink?.((step) => this.kysely.connection().execute(() => Promise.resolve(step())))
      .catch((error: unknown) => warn('Could not shrink the database', error));
  }

  private async transact<T>(mode: AccessMode, work: (db: Queries) => Promise<T>): Promise<T> {
    // The first error is kept here, as a rollback on a lost connection fails with an error of its own.
    const outcome: { failure?: unknown; isCommitting: boolean } = { isCommitting: false };
    try {
      return await this.kysely
        .transaction()
        .setAccessMode(mode)
        .execute(async (db) => {
          const result = await work(db).catch((error: unknown) => {
            outcome.failure = error;
            throw error;
          });
          outcome.isCommitting = mode === 'read write';
          return result;
        });
    } catch (error) {
      this.probeExpiresMs = 0;
      throw translateError(outcome.failure ?? error, outcome.isCommitting);
    }
  }
}
