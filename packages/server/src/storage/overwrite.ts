import type { WorldCopy } from '@spillway/shared/sync/journal';
import { insertCheckpoint, packCheckpoint, thinCheckpoints } from './checkpoints';
import { decodeContents, dropAllBut, insertEntry, insertSnapshot, readContents, setAside } from './contents';
import type { Database } from './database';
import { encodeRecord } from './records';

export const BEFORE_OVERWRITING = 'Before the host restored it';

/** One transaction, so a room that reopens at once finds the old world or the new one, and no edit falls between. */
export function overwriteWorld(database: Database, id: string, { snapshot, log }: WorldCopy): Promise<void> {
  const body = encodeRecord(snapshot);
  return database.write(async (db) => {
    await db
      .updateTable('worlds')
      .set((row) => ({ epoch: row('epoch', '+', 1), holder: '', lease_until: 0 }))
      .where('id', '=', id)
      .execute();
    const before = decodeContents(await readContents(db, id));
    if (before.copy && !before.damage) {
      await insertCheckpoint(db, packCheckpoint(database, id, BEFORE_OVERWRITING, before.copy));
      await thinCheckpoints(db, id);
      await setAside(db, id, 'snapshots', before.passedOver);
    } else {
      await setAside(db, id, 'snapshots');
      await setAside(db, id, 'log');
    }
    const snapshotId = await insertSnapshot(db, id, { seq: snapshot.seq, body, atMs: database.stampMs() });
    await dropAllBut(db, id, snapshotId);
    for (const entry of log) await insertEntry(db, id, entry);
  });
}
