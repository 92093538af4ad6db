import { Worker } from 'node:worker_threads';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import pLimit from 'p-limit';
import { Busy } from '../busy';
import type { JobInput, JobName, JobReply, JobRequest, JobResult } from './jobs';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'job-worker-from-source.js' : 'job-worker.js',
  import.meta.url,
);
const MEGABYTE = 1024 * 1024;
const POLL_MS = 50;

export interface JobRunner {
  /** Runs a job. Any byte array in the input, alone or in a list, is transferred, so the caller can no longer use it. */
  run<Name extends JobName>(name: Name, ...input: JobInput<Name>): Promise<JobResult<Name>>;
}

type Limits = Record<'jobSeconds' | 'jobBytes', number>;

/** Runs jobs one at a time. Each gets a thread of its own, which gives all its memory back when it ends. */
export class WorkerJobRunner implements JobRunner {
  private readonly oneAtATime = pLimit(1);
  private readonly closing = new AbortController();

  constructor(private readonly limits: Limits = LIMITS) {}

  async run<Name extends JobName>(name: Name, ...input: JobInput<Name>): Promise<JobResult<Name>> {
    return (await this.oneAtATime(() => this.runInThread({ name, input }))) as JobResult<Name>;
  }

  /** Stops the running job, and rejects those that wait. */
  async close(): Promise<void> {
    this.closing.abort(new Busy('The server is stopping.'));
    await this.oneAtATime(() => undefined);
  }

  private async runInThread(request: JobRequest): Promise<unknown> {
    const { signal } = this.closing;
    signal.throwIfAborted();
    const { jobSeconds, jobBytes } = this.limits;
    const maxBytes = process.memoryUsage.rss() + jobBytes;
    const deadlineMs = performance.now() + jobSeconds * 1000;
    const worker = new Worker(ENTRY, {
      workerData: request,
      transferList: request.input
        .flat()
        .flatMap((item) => (item instanceof Uint8Array ? [item.buffer as ArrayBuffer] : [])),
      // The process may have flags that a worker refuses, such as --input-type.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: jobBytes / MEGABYTE },
    });
    let poll: NodeJS.Timeout | undefined;
    try {
      const reply = await new Promise<JobReply>((resolve, reject) => {
        const refuse = (cost: string): void =>
          resolve({
            refusal: `This needs more than the ${cost} that the server allows. Try something smaller.`,
          });
        const tooLarge = (): void => refuse(`${jobBytes / MEGABYTE} MB of memory`);
        worker.once('message', resolve);
        worker.on('error', (error: NodeJS.ErrnoException) =>
          error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge() : reject(error),
        );
        // A worker's own limit leaves out typed arrays, which are most of a world, so the process's memory is polled
        // too.
        poll = setInterval(() => {
          if (signal.aborted) reject(signal.reason as Error);
          else if (process.memoryUsage.rss() > maxBytes) tooLarge();
          else if (performance.now() > deadlineMs) refuse(`${jobSeconds} seconds`);
        }, POLL_MS);
      });
      if ('refusal' in reply) throw new Refusal(reply.refusal);
      return reply.result;
    } finally {
      clearInterval(poll);
      await worker.terminate();
    }
  }
}
