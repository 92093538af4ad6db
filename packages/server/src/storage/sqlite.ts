import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql, SqliteDialect, SqliteDriver, type TransactionSettings } from 'kysely';
import Sqlite from 'libsql';
import type { Engine } from './engine';
import { codeOf } from './failures';

export const DATABASE_FILE = 'spillway.db';

const PATIENCE_MS = 10_000;

/** SQLite's own waiting would stop the event loop, and with it every room, while a command writes. */
async function whenFree(database: Sqlite.Database, statements: string): Promise<void> {
  const deadlineMs = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      database.exec(`pragma busy_timeout = 0; ${statements}`);
      return;
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY') || performance.now() > deadlineMs) throw error;
    } finally {
      database.exec(`pragma busy_timeout = ${PATIENCE_MS}`);
    }
    await sleep(1 + Math.random() * 10);
  }
}

export async function openSqlite(folder: string): Promise<Engine> {
  // It holds the links' secrets.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, DATABASE_FILE);
  const database = new Sqlite(file);
  try {
    // Setting it again would be a write, and a server should start on a full disk too.
    if (statSync(file).size === 0) await whenFree(database, 'pragma auto_vacuum = incremental');
    await whenFree(
      database,
      `pragma journal_mode = wal; pragma journal_size_limit = 4194304;
       pragma synchronous = full; pragma foreign_keys = on`,
    );
  } catch (error) {
    database.close();
    throw error;
  }

  class Driver extends SqliteDriver {
    override async beginTransaction(_: unknown, settings?: TransactionSettings): Promise<void> {
      // A transaction that began by reading cannot wait for the right to write.
      if (settings?.accessMode === 'read only') database.exec('begin');
      else await whenFree(database, 'begin immediate');
    }

    /** SQLite rolls back by itself on a full disk, and a second rollback's error would hide that cause. */
    override rollbackTransaction(): Promise<void> {
      if (database.inTransaction) database.exec('rollback');
      return Promise.resolve();
    }
  }
  return {
    dialect: Object.assign(new SqliteDialect({ database }), { createDriver: () => new Driver({ database }) }),
    bytesType: 'blob',
    nowMs: sql`cast(unixepoch('subsec') * 1000 as integer)`,
    shrink() {
      // It frees one page for each row that is asked of it.
      database.prepare('pragma incremental_vacuum').all();
      database.exec('pragma wal_checkpoint(passive)');
    },
  };
}
