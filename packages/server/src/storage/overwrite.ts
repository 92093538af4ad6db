import type { Restore, WorldCopy } from '@spillway/shared/sync/log/journal';
import { insertCheckpoint, packCheckpoint, thinCheckpoints, whyNoNamedCheckpoint } from './checkpoints';
import {
  decodeContents,
  dropAllBut,
  insertEntry,
  insertSnapshot,
  markLogEnd,
  quarantine,
  readContents,
} from './contents';
import type { Database } from './database/database';
import { MissingWorld } from './database/failures';
import type { Queries } from './database/schema';
import { encodeRecord } from './records';

const BEFORE_OVERWRITING = 'Before the host restored it';

/**
 * Overwrites a world in one transaction, so a room that reopens at once finds the old or the new one, and no edit is
 * lost between.
 */
export function overwriteWorld(
  database: Database,
  id: string,
  { snapshot, log }: WorldCopy,
  by: Restore['by'],
): Promise<void> {
  return database.change(id, 1, async (db) => {
    const world = await db
      .updateTable('worlds')
      .set((row) => ({ epoch: row('epoch', '+', 1), holder: '', lease_until: 0 }))
      .where('id', '=', id)
      .returning('epoch')
      .executeTakeFirst();
    if (!world) throw new MissingWorld();
    await keepCurrentState(database, db, id);
    const lastRestore: Restore = { epoch: world.epoch, what: 'all', by };
    // Every restore raises the epoch, so this era is later than any that a player knows, even if no snapshot can be
    // read.
    const body = encodeRecord({ ...snapshot, era: world.epoch, lastRestore });
    const snapshotId = await insertSnapshot(db, id, { seq: snapshot.seq, body, atMs: database.stampMs() });
    await dropAllBut(db, id, snapshotId);
    for (const [index, entry] of log.entries()) await insertEntry(db, id, entry, log[index - 1]?.seq ?? 0);
    await markLogEnd(db, id, log.at(-1)?.seq ?? 0);
    await database.receipts?.acceptLoss(db, id);
  });
}

async function keepCurrentState(database: Database, db: Queries, id: string): Promise<void> {
  const { copy, damage, skipped } = decodeContents(await readContents(db, id));
  if (!copy || damage) {
    await quarantine(db, id, 'snapshots');
    await quarantine(db, id, 'log');
    return;
  }
  await quarantine(db, id, 'snapshots', skipped);
  const row = { ...packCheckpoint(database, id, BEFORE_OVERWRITING, copy), before_restore: 1 };
  await insertCheckpoint(db, row);
  if (await whyNoNamedCheckpoint(db, id)) {
    await db
      .updateTable('checkpoints')
      .set({ name: null })
      .where((each) => each.and({ world_id: id, id: row.id }))
      .execute();
  }
  await thinCheckpoints(db, id);
}
