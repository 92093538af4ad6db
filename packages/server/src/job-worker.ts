/** The entry point of a worker thread, which does one job. */
import { parentPort, workerData } from 'node:worker_threads';
import { setCodec } from '@spillway/shared/packing';
import { Refusal } from '@spillway/shared/refusal';
import { type JobReply, type JobRequest, runJob } from './jobs/jobs';
import { NATIVE_CODEC } from './native-codec';

setCodec(NATIVE_CODEC);
try {
  parentPort?.postMessage({ result: await runJob(workerData as JobRequest) } satisfies JobReply);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  parentPort?.postMessage({ refusal: error.message } satisfies JobReply);
}
