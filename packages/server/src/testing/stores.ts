/** Stores that last as long as a test: in SQLite, or in PostgreSQL if SPILLWAY_TEST_DATABASE names a server. */
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { LogEntry, StoredSnapshot } from '@spillway/shared/sync/log/journal';
import { add, scene } from '@spillway/shared/testing/scenes';
import { takeImage } from '@spillway/shared/world/image';
import { sql } from 'kysely';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';
import type { DatabaseLocation } from '../storage/database/database';
import type { StoredBytes } from '../storage/database/schema';
import { asBuffer } from '../storage/records';
import { type Claim, Store } from '../storage/store';

export const POSTGRES = process.env.SPILLWAY_TEST_DATABASE;

export function sqliteLocation(): DatabaseLocation {
  const data = mkdtempSync(join(tmpdir(), 'spillway-test-'));
  onTestFinished(() => rmSync(data, { recursive: true, force: true }));
  return { data };
}

export async function askPostgres(statement: string): Promise<void> {
  const client = new pg.Client(POSTGRES);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** Makes an empty database. It has a data folder even with PostgreSQL, for tests that write files. */
export async function testLocation(): Promise<DatabaseLocation> {
  if (!POSTGRES) return sqliteLocation();
  const name = `spillway_${randomBytes(6).toString('hex')}`;
  await askPostgres(`create database ${name}`);
  onTestFinished(() => askPostgres(`drop database ${name} with (force)`));
  return { ...sqliteLocation(), database: Object.assign(new URL(POSTGRES), { pathname: name }).href };
}

export async function testStore(location?: DatabaseLocation): Promise<Store> {
  const store = await Store.open(location ?? (await testLocation()));
  onTestFinished(() => store.close());
  return store;
}

export async function storeWithWorld() {
  const location = await testLocation();
  const store = await testStore(location);
  const { id, links } = await store.addSnapshot(snapshotAt(0), 'Pond');
  return { location, store, id, links };
}

export async function forceClaim(store: Store, id: string, holder = 'test'): Promise<Claim> {
  return (await store.claim(id, { holder, force: true }))!;
}

const IMAGE = takeImage(scene([16, 16, 16]));

/** `paddingBytes` makes the snapshot larger with random bytes, which no database can compress. */
export function snapshotAt(seq: number, paddingBytes = 0): StoredSnapshot {
  const land = paddingBytes > 0 ? [...IMAGE.land, new Uint8Array(randomBytes(paddingBytes))] : IMAGE.land;
  return { seq, image: { ...IMAGE, land }, counters: [['s', seq]] };
}

export function entryAt(seq: number): LogEntry {
  const edit = { player: 'p', sender: 's', stroke: 1, counter: seq, command: add([seq % 16, 2, 3]) };
  return { seq, tick: 0, edits: [edit] };
}

/** Writes to a claim's journal. A number appends a log entry, and a number in brackets saves a snapshot. */
export async function play({ journal }: Claim, ...writes: (number | [number])[]): Promise<void> {
  for (const write of writes) {
    await (Array.isArray(write) ? journal.save(snapshotAt(write[0])) : journal.append(entryAt(write)));
  }
}

/** The frames of the snapshot and the log entries that a world opens from, as `play` takes them. */
export async function framesOf(store: Store, id: string): Promise<(number | [number])[]> {
  const { snapshot, log } = await store.copyOf(id);
  return [[snapshot.seq], ...log.map(({ seq }) => seq)];
}

/** Runs raw SQL, bypassing the store. */
export async function query<Row>({ database }: Store, statement: string): Promise<Row[]> {
  return (await database.write((db) => sql.raw<Row>(statement).execute(db))).rows;
}

/** Flips one bit in the rows that a condition picks, and returns their new bytes. */
export async function corrupt(store: Store, table: string, condition: string): Promise<Buffer[]> {
  const rows = await query<{ body: StoredBytes }>(store, `select body from ${table} where ${condition}`);
  const corrupted: Buffer[] = [];
  for (const row of rows) {
    const [before, after] = [asBuffer(row.body), Buffer.from(asBuffer(row.body))];
    after[after.length - 1] ^= 1;
    await store.database.write((db) =>
      sql`update ${sql.table(table)} set body = ${after} where body = ${before} and ${sql.raw(condition)}`.execute(
        db,
      ),
    );
    corrupted.push(after);
  }
  return corrupted;
}

/** Keeps warnings out of the test's output, and returns them so far. */
export function catchWarnings(): () => string {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.join('\n');
}
