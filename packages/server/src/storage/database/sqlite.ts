import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { sql, SqliteDialect, SqliteDriver, type TransactionSettings } from 'kysely';
import { freeBytes, makeDataFolder } from './data-folder';
import type { DatabaseDriver } from './driver';
import { codeOf } from './failures';
import { Receipts } from './receipts';
import { Reserve } from './reserve';
import { SqliteConnection } from './sqlite-connection';

export const DATABASE_FILE = 'spillway.db';

const PAGE_BYTES = 4096;
/** How many pages one step of shrinking frees. The maximum takes a few milliseconds. */
const SHRINK_PAGES = { min: 8, max: 512 };

export async function openSqlite(data: string): Promise<DatabaseDriver> {
  const folder = makeDataFolder(data);
  const reserve = new Reserve(folder);
  const database = await SqliteConnection.open(':memory:');
  try {
    await reserve.lendTo(() => attach(database, join(folder, DATABASE_FILE)));
  } catch (error) {
    database.close();
    throw error;
  }
  return {
    dialect: Object.assign(new SqliteDialect({ database }), { createDriver: () => new Driver(database) }),
    bytesType: 'blob',
    tablePrefix: 'store.',
    nowMs: sql`cast(unixepoch('subsec') * 1000 as integer)`,
    hasOneWriter: true,
    receipts: new Receipts(folder),
    reserve,
    shrink: async (exclusively) => {
      while (await exclusively(() => shrinkStep(database, folder))) await yieldToEventLoop();
    },
  };
}

/**
 * Attaches the file to an empty database in memory. The driver keeps a closed connection's files open until its
 * statements are garbage collected, whereas detaching merges the write-ahead log and closes them at once.
 */
async function attach(database: SqliteConnection, file: string): Promise<void> {
  // SQLite takes an empty file for a new database. This marker tells a new one from one that has lost its contents.
  const marker = `${file}-new`;
  const sizeOf = (): number | undefined => statSync(file, { throwIfNoEntry: false })?.size;
  // The size is read again, as another process may have filled the file and removed the marker in between.
  if (sizeOf() === 0 && !existsSync(marker) && sizeOf() === 0) {
    throw new Error(
      `${DATABASE_FILE} has been cut to 0 bytes, so its worlds are gone. Put a copy of the folder back, or ` +
        `delete that file and run "spillway restore" with a backup`,
    );
  }
  const isNew = !sizeOf();
  if (isNew) writeFileSync(marker, '');

  await database.execWhenFree(`attach '${file.replaceAll("'", "''")}' as store`);
  // Setting auto_vacuum again would be a write, and a server should start on a full disk too.
  if (isNew) await database.execWhenFree('pragma store.auto_vacuum = incremental');
  await database.execWhenFree(
    // On macOS only fullfsync flushes the drive. The last pragma keeps a table from being made in memory by mistake.
    `pragma store.synchronous = full; pragma fullfsync = on; pragma foreign_keys = on;
     pragma store.journal_mode = wal; pragma store.journal_size_limit = 4194304; pragma main.max_page_count = 1`,
  );
  rmSync(marker, { force: true });
}

class Driver extends SqliteDriver {
  constructor(private readonly database: SqliteConnection) {
    super({ database });
  }

  override async beginTransaction(_: unknown, settings?: TransactionSettings): Promise<void> {
    // A write takes its lock at once, because a transaction that began by reading cannot wait for the write lock.
    if (settings?.accessMode === 'read only') this.database.exec('begin');
    else await this.database.execWhenFree('begin immediate');
  }

  /** SQLite rolls back by itself on a full disk, and a second rollback's error would hide that cause. */
  override rollbackTransaction(): Promise<void> {
    if (this.database.inTransaction) this.database.exec('rollback');
    return Promise.resolve();
  }

  /** Waits for the transaction that is under way, as a file that is in use cannot be detached. */
  override async destroy(): Promise<void> {
    await this.acquireConnection();
    try {
      this.database.exec('detach store');
    } finally {
      this.database.close();
      await this.releaseConnection();
    }
  }
}

/**
 * Returns some free pages to the file system, and says whether to go on. Pages move through the write-ahead log, so a
 * step empties that first, and moves no more than the disk has room for.
 */
function shrinkStep(database: SqliteConnection, folder: string): boolean {
  const ask = (pragma: string): number =>
    Object.values(database.prepare(`pragma store.${pragma}`).all([])[0] as Record<string, number>)[0];
  return database.withoutWaiting(() => {
    try {
      // A reader such as a backup holds the log, which would then only grow. The next shrinking catches up.
      const isBlocked = ask('wal_checkpoint(truncate)') === 1;
      if (isBlocked) return false;
    } catch (error) {
      // The database file has no room to merge the log, but it needs less with each page that is freed.
      if (codeOf(error) !== 'SQLITE_FULL') throw error;
    }
    const freePages = ask('freelist_count');
    if (freePages === 0) return false;
    // A move also rewrites the pages that point to the moved one.
    const fitting = Math.floor(freeBytes(folder) / PAGE_BYTES / 4);
    const pages = Math.max(SHRINK_PAGES.min, Math.min(fitting, SHRINK_PAGES.max));
    database.exec(`pragma store.incremental_vacuum(${pages})`);
    return ask('freelist_count') < freePages;
  });
}
