import { resolve } from 'node:path';
import { Refusal } from '@spillway/shared/refusal';
import { type AccessMode, Kysely, type RawBuilder, type Transaction } from 'kysely';
import { describeSystemError } from '../system-error';
import type { Engine } from './engine';
import { explain } from './failures';
import { describePostgres, isPostgresUrl, openPostgres } from './postgres';
import { migrate, type Tables } from './schema';
import { openSqlite } from './sqlite';

/** A data folder, unless the URL of a PostgreSQL database is given. */
export interface Place {
  data: string;
  database?: string;
}

export type Queries = Transaction<Tables>;

/** Safe to print. */
export function describePlace({ data, database }: Place): string {
  return database ? describePostgres(database) : resolve(data);
}

export class Database {
  readonly nowMs: RawBuilder<number>;
  private readonly kysely: Kysely<Tables>;
  private lastStampMs = 0;

  private constructor(private readonly engine: Engine) {
    this.kysely = new Kysely({ dialect: engine.dialect });
    this.nowMs = engine.nowMs;
  }

  /** Makes the tables if need be, and brings them up to date. */
  static async open(place: Place): Promise<Database> {
    if (place.database && !isPostgresUrl(place.database)) {
      throw new Refusal('The database must be a URL such as postgres://user:password@host/name.');
    }
    let database: Database | undefined;
    try {
      const engine = place.database ? openPostgres(place.database) : await openSqlite(place.data);
      database = new Database(engine);
      await database.write((db) => migrate(db, engine));
      return database;
    } catch (cause) {
      await database?.close();
      // A host with two addresses fails with one error for each.
      const reason = describeSystemError(cause instanceof AggregateError ? cause.errors[0] : cause);
      throw new Refusal(`Cannot keep worlds in ${describePlace(place)}: ${reason.replace(/\.$/, '')}.`, {
        cause,
      });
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

  async shrink(): Promise<void> {
    await this.kysely.connection().execute(() => Promise.resolve(this.engine.shrink?.()));
  }

  /** The time, but never the same twice, so that rows sort in the order that they were made. */
  stampMs(): number {
    return (this.lastStampMs = Math.max(Date.now(), this.lastStampMs + 1));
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
      throw explain(outcome.failure ?? error, outcome.isCommitting);
    }
  }
}
