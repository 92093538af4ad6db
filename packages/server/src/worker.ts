/** The entry point of a worker thread, which does one job. */
import { parentPort, workerData } from 'node:worker_threads';
import { Refusal } from '@spillway/shared/refusal';
import { type Answer, type Order, perform } from './jobs/jobs';

try {
  parentPort?.postMessage({ result: await perform(workerData as Order) } satisfies Answer);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  parentPort?.postMessage({ refusal: error.message } satisfies Answer);
}
