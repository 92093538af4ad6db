import { Worker } from 'node:worker_threads';
import { LIMITS } from '@spillway/shared/limits';
import type { Team } from '../tile-threads/team';
import type { NewWorld } from './calls';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'world-worker-from-source.js' : 'world-worker.js',
  import.meta.url,
);

const HEARTBEAT_MS = 1000;

/** What a new thread is given. */
export interface ThreadData {
  heartbeatMs: number;
  /** One word of shared memory, in which the thread says whose work it is doing. */
  running: Uint32Array;
  /** The helpers that its large worlds share with those of the other threads. */
  team: Team;
}

/** One worker thread that runs worlds, and its watchdog. */
export class WorldThread {
  private readonly worker: Worker;
  private readonly running = new Uint32Array(new SharedArrayBuffer(4));
  /** Heartbeats are counted, not timed, so that a laptop that slept keeps its threads. */
  private missedHeartbeats = 0;
  private isEnding = false;

  /** `onDeath` is called if the thread ends for any other reason than `end`. */
  constructor(team: Team, onDeath: (cause: Error) => void, entry = ENTRY) {
    const { hungSeconds } = LIMITS.threads;
    const workerData: ThreadData = { heartbeatMs: HEARTBEAT_MS, running: this.running, team };
    // The process may have flags that a worker refuses, such as --input-type.
    this.worker = new Worker(entry, { execArgv: [], workerData });
    const die = (cause: Error): void => {
      clearInterval(watchdog);
      if (this.isEnding) return;
      void this.end();
      onDeath(cause);
    };
    const watchdog = setInterval(() => {
      if (++this.missedHeartbeats * HEARTBEAT_MS > 1000 * hungSeconds)
        die(new Error(`It did not answer for ${hungSeconds} seconds.`));
    }, HEARTBEAT_MS);
    this.worker
      .on('message', () => (this.missedHeartbeats = 0))
      .on('error', die)
      .on('exit', (code) => die(new Error(`It exited with code ${code}.`)));
  }

  /** The number of the world whose work the thread is doing, or was when it died. It is 0 for none. */
  get runningWorld(): number {
    return Atomics.load(this.running, 0);
  }

  add(world: NewWorld): void {
    this.worker.postMessage(world, [world.port]);
  }

  async end(): Promise<void> {
    this.isEnding = true;
    await this.worker.terminate();
  }
}
