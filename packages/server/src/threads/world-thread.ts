import { Worker } from 'node:worker_threads';
import type { Team } from '../tile-threads/team';
import type { NewWorld } from './calls';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'world-worker-from-source.js' : 'world-worker.js',
  import.meta.url,
);

/** How many heartbeats a thread may miss. They are counted, not timed, so that a laptop that slept keeps its threads. */
const MAX_MISSED_HEARTBEATS = 30;

export interface ThreadOptions {
  /** How long a thread may be silent before it counts as hung. */
  hungSeconds: number;
  /** The module that the thread runs, if not the usual one. */
  entry?: URL;
}

/** What a new thread is given. */
export interface ThreadData {
  heartbeatMs: number;
  /** The helpers that its large worlds share with those of the other threads. */
  team: Team;
}

/** One worker thread that runs worlds, and its watchdog. */
export class WorldThread {
  private readonly worker: Worker;
  private missedHeartbeats = 0;
  private isEnding = false;

  /** `onDeath` is called if the thread ends for any other reason than `end`. */
  constructor({ hungSeconds, entry = ENTRY }: ThreadOptions, team: Team, onDeath: (cause: Error) => void) {
    const heartbeatMs = (1000 * hungSeconds) / MAX_MISSED_HEARTBEATS;
    // The process may have flags that a worker refuses, such as --input-type.
    this.worker = new Worker(entry, { execArgv: [], workerData: { heartbeatMs, team } satisfies ThreadData });
    const die = (cause: Error): void => {
      clearInterval(watchdog);
      if (this.isEnding) return;
      void this.end();
      onDeath(cause);
    };
    const watchdog = setInterval(() => {
      if (++this.missedHeartbeats > MAX_MISSED_HEARTBEATS)
        die(new Error(`It did not answer for ${hungSeconds} seconds.`));
    }, heartbeatMs);
    this.worker
      .on('message', () => (this.missedHeartbeats = 0))
      .on('error', die)
      .on('exit', (code) => die(new Error(`It exited with code ${code}.`)));
  }

  add(world: NewWorld): void {
    this.worker.postMessage(world, [world.port]);
  }

  async end(): Promise<void> {
    this.isEnding = true;
    await this.worker.terminate();
  }
}
