/** A file is written under a temporary name until it is whole. A process that is killed leaves that file behind. */
import { readdir, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../database/failures';
import { newId } from '../ids';

/**
 * Matches a partial file: the final name, the writer's process id, and a random id. The first release wrote no
 * process id.
 */
const PARTIAL_NAME = /^(?<target>.+)\.(?:(?<pid>\d+)-)?[0-9a-f]{16}\.partial$/;
/** No live writer leaves its file untouched for this long. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

export function newPartialName(file: string): string {
  return `${file}.${process.pid}-${newId()}.partial`;
}

/**
 * Deletes the partial files that killed writers left beside `file`. A process id means nothing in another container,
 * so it is trusted only for partials of `file` itself, and the others are judged by age. Files that cannot be read or
 * removed stay.
 */
export async function removeAbandonedPartials(
  file: string,
  isOurs: (partial: string) => Promise<boolean>,
): Promise<void> {
  const folder = dirname(file);
  const removeIfAbandoned = async (name: string): Promise<void> => {
    const { target, pid } = PARTIAL_NAME.exec(name)?.groups ?? {};
    if (!target) return;
    const partial = join(folder, name);
    const isAbandoned =
      (target === basename(file) && !isRunning(Number(pid))) ||
      Date.now() - (await stat(partial)).mtimeMs > ABANDONED_AFTER_MS;
    if (isAbandoned && (await isOurs(partial))) await rm(partial);
  };
  await Promise.allSettled((await readdir(folder).catch(() => [])).map(removeIfAbandoned));
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 is not sent. It only asks whether the process exists.
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
