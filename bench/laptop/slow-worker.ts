import { setTimeout as sleep } from 'node:timers/promises';
import { EngineApi } from '../../packages/client/src/engine/cpu/engine-api';
import { WASM_BACKEND } from '../../packages/client/src/engine/cpu/wasm-backend';
import { type Endpoint, serveOnPage } from '../../packages/client/src/workers/worker-client';
import { cpuMs } from '../timing';

/**
 * The page's worker, on a machine that has only a share of a core. Each call runs at once, in this thread, and is answered
 * when such a machine would have finished it. The page's side of the calls comes out of the same share.
 */
export class SlowWorker {
  /** The time of each of the engine's methods, and of the page. */
  readonly spentMs = new Map<string, number>();
  private readonly api = new EngineApi(WASM_BACKEND);
  private freeAtMs = 0;

  constructor(private readonly share: number) {}

  /** How long the machine still needs for the work that it has been given. */
  get backlogMs(): number {
    return Math.max(0, this.freeAtMs - performance.now());
  }

  start(): Endpoint {
    const { api } = this;
    const endpoint = serveOnPage({
      start: (...args: Parameters<EngineApi['start']>) => this.run('start', () => api.start(...args)),
      animate: (...args: Parameters<EngineApi['animate']>) => this.run('animate', () => api.animate(...args)),
      call: (...args: Parameters<EngineApi['call']>) => this.run(args[0], () => api.call(...args)),
    });
    endpoint.addEventListener('message', () => this.chargePage());
    return endpoint;
  }

  /** Charges the rest of the task that is running, with all the promises that it settles. */
  chargePage(): void {
    // These tasks are many and short, and reading the CPU clock would take longer than most of them.
    const stop = this.startClock('page', () => performance.now());
    queueMicrotask(() => process.nextTick(stop));
  }

  private async run<Result>(method: string, call: () => Result): Promise<Result> {
    const stop = this.startClock(method, cpuMs);
    const result = call();
    stop();
    await sleep(this.backlogMs);
    this.chargePage();
    return result;
  }

  private startClock(work: string, clock: () => number): () => void {
    const [startMs, reading] = [performance.now(), clock()];
    return () => {
      const spentMs = clock() - reading;
      this.spentMs.set(work, (this.spentMs.get(work) ?? 0) + spentMs);
      this.freeAtMs = Math.max(this.freeAtMs, startMs) + spentMs / this.share;
    };
  }
}
