import { type BroadcastChannel, Worker } from 'node:worker_threads';
import { LIMITS } from '@spillway/shared/limits';
import type { HelperData } from './help';
import { createTeam, type Messages, openChannel, type Team } from './team';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'tile-worker-from-source.js' : 'tile-worker.js',
  import.meta.url,
);

/** After a helper fails, none is started for this long. */
const RETRY_MS = 10_000;

interface HelperOptions {
  idleMs?: number;
  /** The module that a helper runs, if not the usual one. */
  entry?: URL;
}

/**
 * The threads that help large worlds with their tiles. A process has one set, whichever threads its worlds are on. None
 * starts until a world asks, and none keeps the process alive.
 */
export class TileHelpers {
  readonly team: Team;
  private readonly workers = new Map<number, Worker>();
  private readonly requests: BroadcastChannel;
  private readonly entry: URL;
  private failedMs = -Infinity;

  /** `threads` is how many may work on one world, its own included. */
  constructor(
    threads: number,
    private readonly warn: (message: string, cause: unknown) => void,
    { idleMs = 1000 * LIMITS.tileThreads.idleSeconds, entry = ENTRY }: HelperOptions = {},
  ) {
    this.entry = entry;
    this.team = createTeam(Math.min(threads, LIMITS.tileThreads.perWorld) - 1, idleMs);
    this.requests = openChannel(this.team, 'requests').unref();
    this.requests.onmessage = ({ data }) => this.answer(data as Messages['requests']);
  }

  get runningCount(): number {
    return this.workers.size;
  }

  /** Ends the helpers. A world that is being stepped meanwhile may fail. */
  async close(): Promise<void> {
    this.requests.close();
    await Promise.all([...this.workers.values()].map((worker) => worker.terminate()));
  }

  private answer({ hung }: Messages['requests']): void {
    for (const thread of hung) void this.workers.get(thread)?.terminate();
    if (performance.now() < this.failedMs + RETRY_MS) return;
    for (let thread = 1; thread <= this.team.helperCount; thread++)
      if (!this.workers.has(thread)) this.start(thread);
  }

  /** A thread's number is free again only once it has exited, since it says where its scratch arrays are. */
  private start(thread: number): void {
    const fail = (cause: unknown): void => {
      this.failedMs = performance.now();
      this.warn('A helper thread failed', cause);
    };
    try {
      // The process may have flags that a worker refuses, such as --input-type.
      const worker = new Worker(this.entry, {
        execArgv: [],
        workerData: { team: this.team, thread } satisfies HelperData,
      });
      this.workers.set(thread, worker);
      worker.on('error', fail).on('exit', () => this.workers.delete(thread));
      worker.unref();
    } catch (error) {
      fail(error);
    }
  }
}
