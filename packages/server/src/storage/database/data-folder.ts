import { mkdirSync, statfsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '@spillway/shared/refusal';
import { cannotKeepWorlds, codeOf } from './failures';
import { SqliteConnection } from './sqlite-connection';

const LOCK_FILE = 'spillway.lock';
/** Windows frees the locks of a killed process a moment after its end. */
const LOCK_TIMEOUT_MS = 1000;

/** Makes the data folder and returns its absolute path. Only its owner may read it, as it holds the links' secrets. */
export function makeDataFolder(data: string): string {
  mkdirSync(data, { recursive: true, mode: 0o700 });
  return resolve(data);
}

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/**
 * Keeps other servers out of a folder, until the returned function is called. The lock is a transaction on an empty
 * SQLite file. That makes it a lock of the operating system, which ends with the process, however that ends.
 */
export async function lockDataFolder(data: string): Promise<() => void> {
  let lock: SqliteConnection | undefined;
  try {
    lock = await SqliteConnection.open(join(makeDataFolder(data), LOCK_FILE));
    // Nothing reaches the file before a commit, so this works on a full disk.
    await lock.execWhenFree('pragma journal_mode = memory; begin exclusive', LOCK_TIMEOUT_MS);
    // SQLite takes no such lock on a file that is read-only, and says so only at a write.
    lock.exec('pragma user_version = 1');
    return lock.close.bind(lock);
  } catch (cause) {
    lock?.close();
    if (codeOf(cause) !== 'SQLITE_BUSY') throw cannotKeepWorlds(resolve(data), cause);
    throw new Refusal(
      `Another Spillway server is using ${resolve(data)}. Stop it, or choose another data folder.`,
    );
  }
}
