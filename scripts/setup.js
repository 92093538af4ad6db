// Installs and builds whatever is missing or out of date, so that each npm script works in a fresh clone.
import { spawnSync } from 'node:child_process';
import { installStamp, isDone, root, sourceStamp } from './stamps.js';

/**
 * @param {string} message
 * @param {string} command
 */
function run(message, command) {
  console.error(message);
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (!isDone(installStamp))
  run('Installing packages…', 'npm ci --include=dev --no-audit --no-fund --loglevel=error');
if (!isDone(sourceStamp)) run('Building…', 'node scripts/build.js');
