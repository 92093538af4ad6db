import { WorkerClient } from '../workers/worker-client';
import type { FileWorker } from './file.worker';

/** The server allows itself the same time to read a file. */
const TIMEOUT_SECONDS = 120;

export function startFileReader(): WorkerClient<FileWorker> {
  const start = (): Worker => new Worker(new URL('./file.worker.ts', import.meta.url), { type: 'module' });
  return new WorkerClient(start, TIMEOUT_SECONDS);
}
