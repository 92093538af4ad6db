/**
 * SQLite silently treats a damaged or missing write-ahead log as one that ends early. So each world counts its
 * changes twice: in its row, and after each commit in a small file, its receipt. A receipt that is ahead of the row
 * proves a loss. Receipts are not synced to disk: one that falls behind may miss a loss, but never reports a false
 * one.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { formatCount } from '@spillway/shared/refusal';
import { warn } from '../../log';
import type { Queries } from './schema';

export const RECEIPTS_FOLDER = 'receipts';

const SUFFIX = '.receipt';
const COUNT_BYTES = 8;

export function describeLoss(changes: number): string {
  const lost = changes === 1 ? 'change' : `${formatCount(changes)} changes`;
  return `the database has lost its last ${lost}`;
}

export class Receipts {
  private readonly folder: string;
  private hasWarned = false;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, RECEIPTS_FOLDER);
  }

  /**
   * Returns how many changes the database lacks. Call it first in a read-only transaction, before a query fixes its
   * view.
   */
  async lostChanges(db: Queries, id: string): Promise<number> {
    const receipted = readReceipt(this.fileOf(id));
    const world = await db.selectFrom('worlds').select('changes').where('id', '=', id).executeTakeFirst();
    return world ? Math.max(0, receipted - world.changes) : 0;
  }

  /** Counts changes in the world's row. Returns a function that writes the receipt, to be called after the commit. */
  async count(db: Queries, id: string, changes: number): Promise<(() => void) | undefined> {
    const file = this.fileOf(id);
    const receipted = readReceipt(file);
    const stored = await addChanges(db, id, changes);
    if (stored === undefined) return undefined;
    // The receipt is created under the database's lock and later only overwritten, so a deleted world's cannot come
    // back.
    if (receipted === 0) this.write(file, 0, 'w');
    // A receipt that is ahead stays as far ahead, or later changes would hide the loss.
    return () => this.write(file, Math.max(stored, receipted + changes), 'r+');
  }

  /**
   * Brings the row's count up to the receipt's. A restore calls this, as it replaces whatever was lost with a known
   * state.
   */
  async acceptLoss(db: Queries, id: string): Promise<void> {
    await addChanges(db, id, await this.lostChanges(db, id));
  }

  remove(id: string): void {
    rmSync(this.fileOf(id), { force: true });
  }

  /** Logs every loss, without waiting for somebody to open the world. It must run in a write transaction. */
  async reportLosses(db: Queries): Promise<void> {
    const names = existsSync(this.folder) ? readdirSync(this.folder) : [];
    const unmatched = new Set(names.map((name) => join(this.folder, name)));
    for (const { id, name, changes } of await db
      .selectFrom('worlds')
      .select(['id', 'name', 'changes'])
      .execute()) {
      const file = this.fileOf(id);
      const lost = unmatched.delete(file) ? readReceipt(file) - changes : 0;
      if (lost <= 0) continue;
      warn(
        `World ${id} ("${name}") will not open, because ${describeLoss(lost)}. The disk or the -wal file was ` +
          `damaged, or an older database was put back. Restore a checkpoint or a backup, or delete ${file} to go ` +
          'on with what is left.',
      );
    }
    for (const file of unmatched) {
      if (readReceipt(file) === 0) continue;
      warn(`The database has lost a whole world. Restore it from a backup, or delete ${file} to forget it.`);
    }
  }

  /** An id can come from a backup file, so it is escaped. */
  private fileOf(id: string): string {
    return join(this.folder, encodeURIComponent(id) + SUFFIX);
  }

  /** A receipt always has the same length, so overwriting one needs no free space. */
  private write(file: string, changes: number, flag: 'w' | 'r+'): void {
    const bytes = Buffer.alloc(COUNT_BYTES + 4);
    bytes.writeBigUInt64BE(BigInt(changes));
    bytes.writeUInt32BE(crc32(bytes.subarray(0, COUNT_BYTES)), COUNT_BYTES);
    try {
      if (flag === 'w') mkdirSync(this.folder, { recursive: true });
      writeFileSync(file, bytes, { flag });
    } catch (error) {
      // The change itself is stored, so it must not be refused.
      if (!this.hasWarned) warn('Could not write a receipt, so a loss of edits may go unnoticed', error);
      this.hasWarned = true;
    }
  }
}

/** Returns a receipt's count, or 0 if it is missing or damaged, which proves no loss. */
function readReceipt(file: string): number {
  try {
    const bytes = readFileSync(file);
    const isIntact = bytes.readUInt32BE(COUNT_BYTES) === crc32(bytes.subarray(0, COUNT_BYTES));
    return isIntact ? Number(bytes.readBigUInt64BE()) : 0;
  } catch {
    return 0;
  }
}

/** Returns the world's new count, if there is such a world. */
async function addChanges(db: Queries, id: string, changes: number): Promise<number | undefined> {
  const world = await db
    .updateTable('worlds')
    .set((row) => ({ changes: row('changes', '+', changes) }))
    .where('id', '=', id)
    .returning('changes')
    .executeTakeFirst();
  return world?.changes;
}
