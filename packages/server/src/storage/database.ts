import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '@spillway/shared/refusal';
import { Kysely, Migrator, SqliteDialect } from 'kysely';
import Database from 'libsql';
import { describeSystemError } from '../system-error';
import { MIGRATIONS, type Tables } from './schema';

export const DATABASE_FILE = 'spillway.db';

/** Opens the database in a data folder, making both if need be, and brings it up to date. */
export async function openDatabase(folder: string): Promise<Kysely<Tables>> {
  let db: Kysely<Tables> | undefined;
  try {
    // It holds the links' secrets.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const database = new Database(join(folder, DATABASE_FILE));
    db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
    // The timeout lets a command work beside a running server. The empty transaction proves that we can write.
    database.exec(`
      pragma busy_timeout = 10000; pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on;
      begin immediate; commit;
    `);
    await migrate(db);
    return db;
  } catch (cause) {
    await db?.destroy();
    throw new Refusal(`Cannot keep worlds in ${resolve(folder)}: ${describeSystemError(cause)}.`, { cause });
  }
}

async function migrate(db: Kysely<Tables>): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(MIGRATIONS) } });
  const { error } = await migrator.migrateToLatest();
  if (!(error instanceof Error)) return;
  throw /previously executed migration .* is missing/.test(error.message)
    ? new Error('a newer version of Spillway has used this folder, so upgrade to open it')
    : error;
}
