import type { Dialect, RawBuilder } from 'kysely';
import type { Receipts } from './receipts';
import type { Reserve } from './reserve';
import type { MigrationSyntax } from './schema';

/** All that differs between SQLite and PostgreSQL. */
export interface DatabaseDriver extends MigrationSyntax {
  /** The Kysely dialect. Its read-only transactions see one moment, and its writes hold their locks for a bounded time. */
  dialect: Dialect;
  /** The database's own clock, which all its clients agree on. */
  nowMs: RawBuilder<number>;
  /** Whether transactions write one at a time, so that each waits for the commits before it. */
  hasOneWriter?: boolean;
  receipts?: Receipts;
  reserve?: Reserve;
  /** Returns free pages to the file system, in steps. `exclusively` runs a step between two transactions. */
  shrink?: (exclusively: <T>(step: () => T) => Promise<T>) => Promise<void>;
}
