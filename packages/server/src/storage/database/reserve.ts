import { randomBytes } from 'node:crypto';
import { appendFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { freeBytes } from './data-folder';

export const RESERVE_FILE = 'spillway.reserve';

/** The reserve's size: as much as SQLite's write-ahead log holds before it is merged into the database. */
const RESERVE_BYTES = 4 * 2 ** 20;

/** A file that only takes up space. Opening a database and deleting from it both write, and must work on a full disk. */
export class Reserve {
  private readonly file: string;

  constructor(private readonly folder: string) {
    this.file = join(folder, RESERVE_FILE);
  }

  /** If the disk is nearly full, `work` gets the reserve's space. */
  async lendTo<T>(work: () => Promise<T>): Promise<T> {
    if (freeBytes(this.folder) < RESERVE_BYTES) rmSync(this.file, { force: true });
    try {
      return await work();
    } finally {
      this.refill();
    }
  }

  /** Grows the reserve, but leaves at least as much space free as it holds, so that it is never what fills the disk. */
  private refill(): void {
    try {
      const held = statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
      const wanted = Math.min(RESERVE_BYTES, Math.floor((held + freeBytes(this.folder)) / 2));
      // Zeros would take no space on a file system that compresses.
      if (wanted > held) appendFileSync(this.file, randomBytes(wanted - held));
    } catch {
      // Nothing depends on the reserve, and the database's own writes report a disk that fails.
    }
  }
}
