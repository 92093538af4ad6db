import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { BEFORE_THE_FLOOD, type Checkpoint } from '@spillway/shared/routes';
import type { WorldCopy } from '@spillway/shared/sync/log/journal';
import type { Insertable } from 'kysely';
import { warn } from '../log';
import { lockWorld, readWorld, wholeCopy } from './contents';
import type { Database } from './database/database';
import type { Queries, Tables } from './database/schema';
import { isHex, newId } from './ids';
import { decodeRecord } from './records';
import { encodeCheckpoint } from './snapshot-records';
import { indexToDrop } from './thinning';

type Row = Insertable<Tables['checkpoints']>;

/** Earlier states of a world, each a snapshot with its log. */
export class Checkpoints {
  constructor(private readonly database: Database) {}

  /** Lists a world's checkpoints, newest first. */
  async list(id: string): Promise<Checkpoint[]> {
    return (await this.database.read((db) => rowsOf(db, id))).map(describe);
  }

  /** Saves what is stored now as a checkpoint. An unnamed one displaces older unnamed ones, so it is never refused. */
  async keep(id: string, name: string | null, { beforeRestore = false } = {}): Promise<Checkpoint> {
    const copy = wholeCopy(id, await readWorld(this.database, id));
    const row = { ...packCheckpoint(this.database, id, name, copy), before_restore: Number(beforeRestore) };
    await this.database.change(id, 1, async (db) => {
      await insertCheckpoint(db, row);
      await lockWorld(db, id);
      const reason = name === null ? null : await whyNoNamedCheckpoint(db, id);
      if (reason) throw new Refusal(reason);
      await thinCheckpoints(db, id);
    });
    return describe({ ...row, name });
  }

  async read(id: string, checkpointId: string): Promise<WorldCopy | undefined> {
    if (!isHex(checkpointId)) return undefined;
    const row = await this.database.read((db) =>
      db
        .selectFrom('checkpoints')
        .select('body')
        .where((row) => row.and({ world_id: id, id: checkpointId }))
        .executeTakeFirst(),
    );
    if (!row) return undefined;
    const copy = decodeRecord<WorldCopy>(row.body);
    if (copy) return copy;
    warn(`Checkpoint ${checkpointId} of world ${id} is damaged`);
    throw new Refusal('That checkpoint is damaged. Choose another.');
  }

  async remove(id: string, checkpointId: string): Promise<boolean> {
    return isHex(checkpointId) && this.database.reclaim((db) => deleteRow(db, id, checkpointId));
  }
}

export function packCheckpoint(database: Database, id: string, name: string | null, copy: WorldCopy): Row {
  return checkpointRow(database, id, name, encodeCheckpoint(copy));
}

export function checkpointRow(database: Database, id: string, name: string | null, body: Buffer): Row {
  return { id: newId(), world_id: id, name, created_at: database.stampMs(), bytes: body.length, body };
}

export async function insertCheckpoint(db: Queries, row: Row): Promise<void> {
  await db.insertInto('checkpoints').values(row).execute();
}

/** Whether the world already has a checkpoint of this name and size. */
export async function hasDuplicate(db: Queries, { world_id, name, bytes }: Row): Promise<boolean> {
  return (await rowsOf(db, world_id)).some((row) => row.name === name && row.bytes === bytes);
}

export async function isCheckpointDue(db: Queries, id: string): Promise<boolean> {
  const sinceMs = Date.now() - LIMITS.checkpoints.everyMinutes * 60_000;
  return !(await rowsOf(db, id)).some((row) => row.name === null && row.created_at > sinceMs);
}

/** Drops the checkpoints that the server kept by itself until the limits hold, but never the newest of each sort. */
export async function thinCheckpoints(db: Queries, id: string): Promise<void> {
  const rows = await rowsOf(db, id);
  const automatic = rows.filter(({ name }) => name === null);
  const beforeFloods = rows.filter(({ name }) => name === BEFORE_THE_FLOOD);
  let bytes = bytesOf(rows);
  for (const dropped of beforeFloods.slice(
    bytes > LIMITS.checkpoints.bytes ? 1 : LIMITS.checkpoints.beforeFloods,
  )) {
    bytes -= dropped.bytes;
    await deleteRow(db, id, dropped.id);
  }
  while (
    automatic.length > LIMITS.checkpoints.automatic ||
    (automatic.length > 1 && bytes > LIMITS.checkpoints.bytes)
  ) {
    const [dropped] = automatic.splice(indexToDrop(automatic.map((row) => row.created_at)), 1);
    bytes -= dropped.bytes;
    await deleteRow(db, id, dropped.id);
  }
}

/** Returns the message for the limit that a world's named checkpoints exceed, or null. */
export async function whyNoNamedCheckpoint(db: Queries, id: string): Promise<string | null> {
  const named = (await rowsOf(db, id)).filter(({ name }) => name !== null);
  const { named: max, bytes } = LIMITS.checkpoints;
  if (named.filter(({ name }) => name !== BEFORE_THE_FLOOD).length > max)
    return `A world can have ${max} named checkpoints. Delete one first.`;
  return bytesOf(named) > bytes
    ? `The checkpoints of a world can take ${bytes / 2 ** 20} MB. Delete one first.`
    : null;
}

function rowsOf(db: Queries, id: string) {
  return db
    .selectFrom('checkpoints')
    .select(['id', 'name', 'created_at', 'bytes', 'before_restore'])
    .where('world_id', '=', id)
    .orderBy('created_at', 'desc')
    .execute();
}

async function deleteRow(db: Queries, id: string, checkpointId: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('checkpoints')
    .where((row) => row.and({ world_id: id, id: checkpointId }))
    .executeTakeFirst();
  return numDeletedRows > 0n;
}

function bytesOf(rows: { bytes: number }[]): number {
  return rows.reduce((sum, { bytes }) => sum + bytes, 0);
}

function describe(row: {
  id: string;
  name: string | null;
  created_at: number;
  before_restore: number;
}): Checkpoint {
  const checkpoint = { id: row.id, name: row.name, createdAt: new Date(row.created_at).toISOString() };
  return row.before_restore ? { ...checkpoint, beforeRestore: true } : checkpoint;
}
