import type { Dialect, RawBuilder } from 'kysely';

/** All that differs between SQLite and PostgreSQL. */
export interface Engine {
  /** Its read-only transactions see one moment, and its others hold their locks for a bounded time. */
  dialect: Dialect;
  bytesType: string;
  /** The database's own clock, which all its clients agree on. */
  nowMs: RawBuilder<number>;
  /** Keeps other processes from migrating until the transaction ends. */
  migrationLock?: RawBuilder<unknown>;
  /** Hands free pages back to the file system. */
  shrink?: () => void;
}
