import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { Refusal } from '@spillway/shared/refusal';
import { type AccessMode, Kysely, type RawBuilder } from 'kysely';
import { warn } from '../../log';
import { newId } from '../ids';
import type { DatabaseDriver } from './driver';
import { cannotKeepWorlds, CannotWrite, DiskFull, translateError } from './failures';
import { describePostgres, isPostgresUrl, openPostgres } from './postgres';
import type { Receipts } from './receipts';
import { migrate, type Queries, type Tables } from './schema';
import { openSqlite } from './sqlite';

/** A data folder, unless the URL of a PostgreSQL database is given. */
export interface DatabaseLocation {
  data: string;
  database?: string;
}

/** A probe writes more than an ordinary edit does, so that it fails no later. Anyone may ask for one, so it is cached. */
const PROBE = { bytes: 64 * 1024, cacheMs: 1000 };

/** Safe to print. */
export function describeLocation({ data, database }: DatabaseLocation): string {
  return database ? describePostgres(database) : resolve(data);
}

export class Database {
  readonly nowMs: RawBuilder<number>;
  /** Only a data folder has them. */
  readonly receipts?: Receipts;
  private readonly kysely: Kysely<Tables>;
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

  /** All that `work` reads is of one moment. */
  read<T>(work: (db: Queries) => Promise<T>): Promise<T> {
    return this.transact('read only', work);
  }

  /** Nothing is stored if it rejects, unless with `UnknownOutcome`. */
  write<T>(work: (db: Queries) => Promise<T>): Promise<T> {
    return this.transact('read write', work);
  }

  /** A write of `count` changes to a world that somebody is told are stored, so that their loss must be noticed. */
  async change<T>(id: string, count: number, work: (db: Queries) => Promise<T>): Promise<T> {
    const [result, writeReceipt] = await this.write(
      async (db) => [await work(db), await this.receipts?.count(db, id, count)] as const,
    );
    writeReceipt?.();
    return result;
  }

  /** A write that deletes. It works on a full disk too, and the space goes back to the file system. */
  reclaim<T>(work: (db: Queries) => Promise<T>): Promise<T> {
    return this.withReserve(async () => {
      const result = await this.write(work);
      await this.shrinkNow();
      return result;
    });
  }

  /** Hands back the space that an earlier deletion could not. */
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

  /** The time, but never the same twice, so that rows sort in the order that they were made. */
  stampMs(): number {
    return (this.lastStampMs = Math.max(Date.now(), this.lastStampMs + 1));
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
    // Kept here, as a rollback on a lost connection fails with an error of its own.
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
