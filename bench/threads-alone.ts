/** The benchmark of threads as one file that needs only Node. Its helper threads run the same file. */
import { isMainThread, workerData } from 'node:worker_threads';
import { help, type HelperData } from '../packages/server/src/tile-threads/help';
import { printMachine } from './report';
import { benchThreads } from './threads';

if (isMainThread) {
  printMachine();
  await benchThreads(new URL(import.meta.url), process.argv.slice(2));
} else help(workerData as HelperData);
