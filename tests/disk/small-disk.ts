/** A disk of a few megabytes that lasts as long as a test. Mounting it needs Linux, and root or sudo with no password. */
import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../packages/server/src/testing/fixtures';

function asRoot(...words: string[]): void {
  const [command, ...args] = process.getuid?.() === 0 ? words : ['sudo', '-n', ...words];
  execFileSync(command, args);
}

export function smallDisk(megabytes: number) {
  const root = temporaryFolder();
  asRoot('mount', '-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', root);
  onTestFinished(() => asRoot('umount', '--lazy', root));
  const filler = join(root, 'filler');
  const freeBytes = (): number => {
    const { bavail, bsize } = statfsSync(root);
    return bavail * bsize;
  };
  return {
    data: join(root, 'data'),
    freeBytes,
    /** Takes all the free space but `leftBytes`. */
    fill(leftBytes = 0): void {
      try {
        appendFileSync(filler, Buffer.alloc(freeBytes() - leftBytes));
      } catch (error) {
        // A running server may have taken some of it meanwhile.
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      }
    },
    freeSpace: () => rmSync(filler),
    makeReadOnly: () => asRoot('mount', '-o', 'remount,ro', root),
  };
}
