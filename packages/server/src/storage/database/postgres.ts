import {
  CompiledQuery,
  type DatabaseConnection,
  PostgresDialect,
  PostgresDriver,
  sql,
  type TransactionSettings,
} from 'kysely';
import pg from 'pg';
import { warn } from '../../log';
import type { DatabaseDriver } from './driver';

/** A process that is paused while it holds a world's row loses its connection before its lease runs out. */
const BEGIN_WRITING = `begin isolation level read committed;
  set local idle_in_transaction_session_timeout = '4s'; set local lock_timeout = '10s'`;
/** A reading transaction locks no row, so a backup may take a long time. */
const BEGIN_READING = `begin isolation level repeatable read read only;
  set local idle_in_transaction_session_timeout = '10min'`;

class Driver extends PostgresDriver {
  override async beginTransaction(
    connection: DatabaseConnection,
    { accessMode }: TransactionSettings,
  ): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(accessMode === 'read only' ? BEGIN_READING : BEGIN_WRITING),
    );
  }
}

export function isPostgresUrl(text: string): boolean {
  return /^postgres(ql)?:\/\//.test(text);
}

/** Names a database without the URL's user, its password and its query, which may hold a password too. */
export function describePostgres(url: string): string {
  const [, host = '', name = ''] = /^([^/?]*)\/?([^?]*)/.exec(url.replace(/^\w+:\/\/(.*@)?/s, '')) ?? [];
  return `the PostgreSQL database ${host}/${name}`;
}

export function openPostgres(connectionString: string): DatabaseDriver {
  // Counts, frame numbers and milliseconds all fit a double.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    application_name: 'spillway',
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
    keepAlive: true,
  });
  // An error event with no listener ends the process. A connection in use reports the error through its next query.
  pool.on('error', (error) => {
    if (!pool.ending) warn('Lost a connection to the database', error);
  });
  pool.on('connect', (client) => client.on('error', () => undefined));
  return {
    dialect: Object.assign(new PostgresDialect({ pool }), { createDriver: () => new Driver({ pool }) }),
    bytesType: 'bytea',
    nowMs: sql`(extract(epoch from clock_timestamp()) * 1000)::bigint`,
    migrationLock: sql`select pg_advisory_xact_lock(hashtext('spillway'))`,
  };
}
