/** The only module that knows the SQLite driver. `docs/architecture.md` says why it is this one. */
import { setTimeout as sleep } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import type { SqliteDatabase, SqliteStatement } from 'kysely';
import { codeOf } from './failures';

/** How long a statement waits for another process's lock. */
const BUSY_TIMEOUT_MS = 10_000;

/** The driver gives no code for a statement that returns rows, but SQLite's message for each code is fixed. */
const CODES_BY_MESSAGE: Partial<Record<string, string>> = {
  'database is locked': 'SQLITE_BUSY',
  'attempt to write a readonly database': 'SQLITE_READONLY',
  'disk I/O error': 'SQLITE_IOERR',
  'database disk image is malformed': 'SQLITE_CORRUPT',
  'database or disk is full': 'SQLITE_FULL',
};

type DriverError = Error & { sqliteCodeName?: string; systemErrno?: number };

/** An error whose message names SQLite's code and, for a failed file operation, the system's reason. */
class SqliteError extends Error {
  override readonly name = 'SqliteError';
  readonly code: string;

  constructor({ message, sqliteCodeName, systemErrno = 0 }: DriverError) {
    const code = sqliteCodeName ?? CODES_BY_MESSAGE[message] ?? 'SQLITE_ERROR';
    // Only these codes set `systemErrno`. With any other, it is left over from an earlier failure.
    const isOfFile = code === 'SQLITE_IOERR' || code === 'SQLITE_CANTOPEN';
    const reason = isOfFile ? getSystemErrorMap().get(-systemErrno)?.[1] : undefined;
    super(`${message} (${reason ? `${code}, ${reason}` : code})`);
    this.code = code;
  }
}

function withSqliteErrors<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw new SqliteError(error as DriverError);
  }
}

/** A connection in the form that Kysely's SQLite dialect takes. */
export class SqliteConnection implements SqliteDatabase {
  /** Only the garbage collector frees a statement and the bytes bound to it, so each is prepared once. */
  private readonly statements = new Map<string, SqliteStatement>();

  private constructor(private readonly database: DatabaseSyncInstance) {}

  static async open(file: string): Promise<SqliteConnection> {
    // The driver is native code. Loading it late lets --help and PostgreSQL work on a machine that cannot run it.
    const { DatabaseSync } = await import('@photostructure/sqlite');
    return new SqliteConnection(withSqliteErrors(() => new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })));
  }

  get inTransaction(): boolean {
    return this.database.isTransaction;
  }

  exec(sql: string): void {
    withSqliteErrors(() => this.database.exec(sql));
  }

  /** Runs `work` so that it fails with SQLITE_BUSY where it would wait for another process. */
  withoutWaiting<T>(work: () => T): T {
    this.exec('pragma busy_timeout = 0');
    try {
      return work();
    } finally {
      this.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  /** Polls until the lock is free. SQLite's own waiting would block the event loop, and with it every room. */
  async execWhenFree(sql: string, timeoutMs = BUSY_TIMEOUT_MS): Promise<void> {
    const deadlineMs = performance.now() + timeoutMs;
    for (;;) {
      try {
        return this.withoutWaiting(() => this.exec(sql));
      } catch (error) {
        if (codeOf(error) !== 'SQLITE_BUSY' || performance.now() > deadlineMs) throw error;
      }
      await sleep(1 + Math.random() * 10);
    }
  }

  prepare(sql: string): SqliteStatement {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = adaptStatement(withSqliteErrors(() => this.database.prepare(sql)));
      this.statements.set(sql, statement);
    }
    return statement;
  }

  close(): void {
    this.statements.clear();
    if (this.database.isOpen) this.database.close();
  }
}

function adaptStatement(statement: StatementSyncInstance): SqliteStatement {
  return {
    reader: statement.columns().length > 0,
    all: (values) => withSqliteErrors(() => statement.all(...values) as unknown[]),
    run: (values) => withSqliteErrors(() => statement.run(...values)),
    iterate: (values) => statement.iterate(...values),
  };
}
