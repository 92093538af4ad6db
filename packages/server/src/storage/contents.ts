/** Reads and writes a world's snapshots and log, and falls back to an older snapshot if the newest is damaged. */
import type { LogEntry, StoredSnapshot, WorldCopy } from '@spillway/shared/sync/log/journal';
import { sql } from 'kysely';
import { warn } from '../log';
import type { Database } from './database/database';
import { DamagedWorld, MissingWorld } from './database/failures';
import { describeLoss } from './database/receipts';
import type { Queries, StoredBytes } from './database/schema';
import { newId } from './ids';
import { decodeRecord, encodeRecord, isIntact } from './records';

export interface Contents {
  name: string;
  /** The snapshots, newest first. */
  snapshots: { id: string; seq: number; body: StoredBytes }[];
  /** The log's entries, oldest first. */
  log: { seq: number; body: StoredBytes }[];
  /** The frame that the log must reach, unless a snapshot covers it. */
  loggedSeq: number;
}

/**
 * A stored log entry. Most frames have none, so `after` names the previous entry's frame, or 0, which reveals a
 * missing row.
 */
type ChainedEntry = LogEntry & { after: number };

export interface ReadResult {
  /** The world, as far as it can be read. */
  copy?: WorldCopy;
  /** Why `copy` is not the whole world. */
  damage?: DamagedWorld;
  /** The ids of the damaged snapshots that were skipped. */
  skipped: string[];
}

function snapshotsOf(db: Queries, id: string) {
  return db
    .selectFrom('snapshots')
    .select(['id', 'seq'])
    .where('world_id', '=', id)
    .orderBy('seq', 'desc')
    .orderBy('created_at', 'desc');
}

/** Reads a world as it is stored now, and checks it against its receipt. */
export async function readWorld(database: Database, id: string): Promise<ReadResult> {
  const [lostChanges, contents] = await database.read(
    async (db) => [await database.receipts?.lostChanges(db, id), await readContents(db, id)] as const,
  );
  const stored = decodeContents(contents);
  if (lostChanges) stored.damage ??= new DamagedWorld(describeLoss(lostChanges));
  return stored;
}

/** Reads the snapshots, newest first, up to the first that is intact, and the log after that one. */
export async function readContents(db: Queries, id: string): Promise<Contents> {
  const world = await db
    .selectFrom('worlds')
    .select(['name', 'logged_seq'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!world) throw new MissingWorld();
  const snapshots: Contents['snapshots'] = [];
  for (const { id: snapshotId } of await snapshotsOf(db, id).execute()) {
    const row = await snapshotsOf(db, id)
      .select('body')
      .where('id', '=', snapshotId)
      .executeTakeFirstOrThrow();
    snapshots.push(row);
    if (isIntact(row.body)) break;
  }
  const log = await db
    .selectFrom('log')
    .select(['seq', 'body'])
    .where('world_id', '=', id)
    .where('seq', '>', snapshots.at(-1)?.seq ?? 0)
    .orderBy('seq')
    .execute();
  return { name: world.name, snapshots, log, loggedSeq: world.logged_seq };
}

export function decodeContents({ name, snapshots, log, loggedSeq }: Contents): ReadResult {
  const skipped: string[] = [];
  for (const { id, body } of snapshots) {
    const snapshot = decodeRecord<StoredSnapshot>(body);
    if (!snapshot) {
      skipped.push(id);
      continue;
    }
    const copy: WorldCopy = { snapshot, log: [] };
    snapshot.image.header.charter = { ...snapshot.image.header.charter, name };
    for (const row of log.filter(({ seq }) => seq > snapshot.seq)) {
      const record = decodeRecord<ChainedEntry>(row.body);
      // Later edits build on this one, so the log ends here.
      if (record?.seq !== row.seq) {
        return { copy, skipped, damage: new DamagedWorld('one of its stored edits is damaged') };
      }
      const { after, ...entry } = record;
      if (after > (copy.log.at(-1) ?? snapshot).seq) {
        return { copy, skipped, damage: new DamagedWorld('one of its stored edits is missing') };
      }
      copy.log.push(entry);
    }
    if (loggedSeq > (copy.log.at(-1) ?? snapshot).seq) {
      return { copy, skipped, damage: new DamagedWorld('its last stored edit is missing') };
    }
    return { copy, skipped };
  }
  return { skipped };
}

/** Returns the world up to its last stored edit, or throws `DamagedWorld`. Any damage is logged. */
export function wholeCopy(id: string, { copy, damage, skipped }: ReadResult): WorldCopy {
  if (!copy || damage) {
    const error = damage ?? new DamagedWorld('all its snapshots are damaged');
    warn(`World ${id} is damaged`, error);
    throw error;
  }
  if (skipped.length > 0) {
    warn(`The newest snapshot of world ${id} is damaged, so the one before it and the log are used`);
  }
  return copy;
}

export async function insertSnapshot(
  db: Queries,
  id: string,
  { seq, body, atMs }: { seq: number; body: Buffer; atMs: number },
): Promise<string> {
  const row = { id: newId(), world_id: id, seq, created_at: atMs, body };
  await db.insertInto('snapshots').values(row).execute();
  return row.id;
}

export async function insertEntry(db: Queries, id: string, entry: LogEntry, after: number): Promise<void> {
  const body = encodeRecord({ ...entry, after } satisfies ChainedEntry);
  await db.insertInto('log').values({ world_id: id, seq: entry.seq, body }).execute();
}

/** Records where the log ends. This locks the world's row until the commit. */
export async function markLogEnd(db: Queries, id: string, seq: number): Promise<void> {
  await db.updateTable('worlds').set({ logged_seq: seq }).where('id', '=', id).execute();
}

/** Keeps the two newest snapshots, and the log since the older of them. */
export async function compact(db: Queries, id: string): Promise<void> {
  const kept = await snapshotsOf(db, id).limit(2).execute();
  const ids = kept.map((row) => row.id);
  await db.deleteFrom('snapshots').where('world_id', '=', id).where('id', 'not in', ids).execute();
  await db
    .deleteFrom('log')
    .where('world_id', '=', id)
    .where('seq', '<=', kept[kept.length - 1].seq)
    .execute();
}

/** Deletes the log and all other snapshots, so that recovery cannot fall back to them. */
export async function dropAllBut(db: Queries, id: string, snapshotId: string): Promise<void> {
  await db.deleteFrom('snapshots').where('world_id', '=', id).where('id', '!=', snapshotId).execute();
  await db.deleteFrom('log').where('world_id', '=', id).execute();
  await markLogEnd(db, id, 0);
}

/**
 * Moves rows to the `damaged` table, where compaction leaves them: the snapshots with these ids, or else all the
 * world's.
 */
export async function quarantine(
  db: Queries,
  id: string,
  table: 'snapshots' | 'log',
  ids?: string[],
): Promise<void> {
  if (ids?.length === 0) return;
  const rows = sql`${sql.table(table)} where world_id = ${id} ${ids ? sql`and id in (${sql.join(ids)})` : sql``}`;
  await sql`insert into damaged (world_id, source, seq, created_at, body)
    select world_id, ${sql.lit(table)}, seq, ${sql.lit(Date.now())}, body from ${rows}`.execute(db);
  await sql`delete from ${rows}`.execute(db);
}

/** Locks the world's row until the commit, so that changes to one world run one at a time. */
export async function lockWorld(db: Queries, id: string): Promise<void> {
  const { numUpdatedRows } = await db
    .updateTable('worlds')
    .set((row) => ({ epoch: row.ref('epoch') }))
    .where('id', '=', id)
    .executeTakeFirst();
  if (numUpdatedRows === 0n) throw new MissingWorld();
}
