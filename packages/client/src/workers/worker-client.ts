import { expose, type Remote, wrap } from 'comlink';

/** A worker, or the port of something that stands in for one. */
export type Endpoint = Worker | MessagePort;

/** The worker itself has failed. An error that a single call throws is passed on unchanged. */
export class WorkerFailure extends Error {}

/** Serves a worker's calls on the page's own thread, each in a task of its own. */
export function serveOnPage(api: object): Endpoint {
  const { port1, port2 } = new MessageChannel();
  expose(api, port1);
  return port2;
}

/** Calls a worker, and rejects the calls if it does not load, crashes or hangs. Comlink alone would wait for ever. */
export class WorkerClient<Api> {
  private state: { endpoint: Endpoint; remote: Remote<Api> } | WorkerFailure;
  private readonly waiting = new Set<(failure: WorkerFailure) => void>();
  private silentSeconds = 0;
  /**
   * The watchdog counts timer ticks and reads no clock, so a page that was busy or asleep does not blame the worker.
   */
  private readonly watchdog = setInterval(() => this.countSilence(), 1000);

  constructor(
    start: () => Endpoint,
    private readonly timeoutSeconds: number,
  ) {
    try {
      const endpoint = start();
      endpoint.addEventListener('error', (event) =>
        this.fail((event as Partial<ErrorEvent>).message ?? 'The worker did not load.'),
      );
      endpoint.addEventListener('messageerror', () =>
        this.fail('An answer of the worker could not be read.'),
      );
      this.state = { endpoint, remote: wrap<Api>(endpoint) };
    } catch (error) {
      this.state = new WorkerFailure((error as Error).message);
    }
  }

  call<Result>(request: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    const { state, waiting } = this;
    if (state instanceof WorkerFailure) return Promise.reject(state);
    return new Promise((resolve, reject) => {
      const answer = request(state.remote);
      waiting.add(reject);
      void answer.then(resolve, reject).then(() => {
        waiting.delete(reject);
        this.silentSeconds = 0;
      });
    });
  }

  /** Stops the worker. Calls that are still pending never settle. */
  dispose(): void {
    clearInterval(this.watchdog);
    this.waiting.clear();
    if (this.state instanceof WorkerFailure) return;
    const { endpoint } = this.state;
    if ('terminate' in endpoint) endpoint.terminate();
    else endpoint.close();
  }

  private countSilence(): void {
    if (this.waiting.size > 0 && ++this.silentSeconds >= this.timeoutSeconds)
      this.fail(`The worker gave no answer in ${this.timeoutSeconds} seconds.`);
  }

  private fail(message: string): void {
    const failure = new WorkerFailure(message);
    for (const reject of this.waiting) reject(failure);
    this.dispose();
    this.state = failure;
  }
}
