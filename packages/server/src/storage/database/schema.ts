import type { Role } from '@spillway/shared/sync/protocol/access';
import { type ColumnType, type Generated, type RawBuilder, sql, type Transaction } from 'kysely';

/** SQLite's driver reads a plain Uint8Array, PostgreSQL's a Buffer. */
export type StoredBytes = Uint8Array;
type Bytes = ColumnType<StoredBytes, Buffer, Buffer>;

/** Times are in milliseconds since 1970. SQLite has no booleans, so those are 0 or 1. */
export interface Tables {
  worlds: {
    id: string;
    name: string;
    created_at: number;
    /** The epoch rises at each claim. A writer that holds an older one is refused. */
    epoch: number;
    holder: Generated<string>;
    lease_until: Generated<number>;
    frozen: Generated<number>;
    settings_locked: Generated<number>;
    chat_off: Generated<number>;
    /** How many changes the world has had, to compare with its receipt. */
    changes: Generated<number>;
    /** The frame of the log's last entry, even if a snapshot covers it, or 0. It reveals a missing last entry. */
    logged_seq: Generated<number>;
  };
  links: { secret: string; world_id: string; role: Role };
  codes: { code: string; world_id: string; role: Exclude<Role, 'owner'>; expires_at: number };
  visitors: { world_id: string; player: string; name: string; seen_at: number; removed: number };
  snapshots: { id: string; world_id: string; seq: number; created_at: number; body: Bytes };
  log: { world_id: string; seq: number; body: Bytes };
  checkpoints: {
    id: string;
    world_id: string;
    name: string | null;
    created_at: number;
    bytes: number;
    body: Bytes;
    before_restore: Generated<number>;
  };
  /** Records that failed their checksum, and those that were of no use without them. Nothing reads them. */
  damaged: { world_id: string; source: string; seq: number; created_at: number; body: Bytes };
  /** Facts about the database as a whole. */
  facts: { name: string; value: string };
  migrations: { name: string };
}

export type Queries = Transaction<Tables>;

/** What the migrations need to know of a kind of database. */
export interface MigrationSyntax {
  bytesType: string;
  /** Goes before the name of a table that is being created. */
  tablePrefix?: string;
  /** Keeps other processes from migrating until the transaction ends. */
  migrationLock?: RawBuilder<unknown>;
}

const WORLD_ID_COLUMN = 'world_id text not null references worlds (id) on delete cascade';

/** The migrations, in the order that they run. One that has been released never changes. */
const MIGRATIONS: Record<string, (syntax: MigrationSyntax) => string[]> = {
  '001-worlds': ({ bytesType, tablePrefix = '' }) => [
    `create table ${tablePrefix}worlds (
      id text primary key, name text not null, created_at bigint not null, epoch bigint not null,
      holder text not null default '', lease_until bigint not null default 0, frozen integer not null default 0,
      settings_locked integer not null default 0, chat_off integer not null default 0)`,
    `create table ${tablePrefix}links (secret text primary key, ${WORLD_ID_COLUMN}, role text not null, unique (world_id, role))`,
    `create table ${tablePrefix}codes (code text primary key, ${WORLD_ID_COLUMN} unique, role text not null, expires_at bigint not null)`,
    `create table ${tablePrefix}visitors (
      ${WORLD_ID_COLUMN}, player text not null, name text not null, seen_at bigint not null, removed integer not null,
      primary key (world_id, player))`,
    `create table ${tablePrefix}snapshots (
      ${WORLD_ID_COLUMN}, id text not null, seq bigint not null, created_at bigint not null, body ${bytesType} not null,
      primary key (world_id, id))`,
    `create table ${tablePrefix}log (${WORLD_ID_COLUMN}, seq bigint not null, body ${bytesType} not null, primary key (world_id, seq))`,
    `create table ${tablePrefix}checkpoints (
      ${WORLD_ID_COLUMN}, id text not null, name text, created_at bigint not null, bytes bigint not null,
      body ${bytesType} not null, primary key (world_id, id))`,
    `create table ${tablePrefix}damaged (
      ${WORLD_ID_COLUMN}, source text not null, seq bigint not null, created_at bigint not null, body ${bytesType} not null)`,
    `create table ${tablePrefix}facts (name text primary key, value text not null)`,
  ],
  '002-loss-detection': () => [
    'alter table worlds add column changes bigint not null default 0',
    'alter table worlds add column logged_seq bigint not null default 0',
    'update worlds set logged_seq = coalesce((select max(seq) from log where world_id = worlds.id), 0)',
  ],
  '003-before-restore': () => [
    'alter table checkpoints add column before_restore integer not null default 0',
  ],
};

/**
 * Runs the pending migrations in the caller's transaction. Kysely's migrator has neither a lock nor a transaction on
 * SQLite.
 */
export async function migrate(db: Queries, syntax: MigrationSyntax): Promise<void> {
  await syntax.migrationLock?.execute(db);
  const prefix = sql.raw(syntax.tablePrefix ?? '');
  await sql`create table if not exists ${prefix}migrations (name text primary key)`.execute(db);
  const done = (await db.selectFrom('migrations').select('name').execute()).map(({ name }) => name);
  if (done.some((name) => !Object.hasOwn(MIGRATIONS, name))) {
    throw new Error('a newer version of Spillway has used it, so upgrade to open it');
  }
  for (const [name, statements] of Object.entries(MIGRATIONS)) {
    if (done.includes(name)) continue;
    for (const statement of statements(syntax)) await sql.raw(statement).execute(db);
    await db.insertInto('migrations').values({ name }).execute();
  }
}
