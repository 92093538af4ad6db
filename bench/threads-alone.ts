/** The benchmark of threads as one file that needs only Node. Its helper threads run the same file. */
import { availableParallelism, cpus } from 'node:os';
import { isMainThread, workerData } from 'node:worker_threads';
import { help, type HelperData } from '../packages/server/src/tile-threads/help';
import { benchThreads } from './threads';

if (isMainThread) {
  console.log(`CPU: ${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
  await benchThreads(new URL(import.meta.url), process.argv.slice(2));
} else help(workerData as HelperData);
