import { setImmediate } from 'node:timers/promises';
import { FairScheduler } from '../scheduling/fair-scheduler';
import type { NewWorld } from './calls';
import { RunningWorld } from './running-world';

/** Runs the worlds of one thread. Each lasts until its channel closes. */
export class WorldRunner {
  private readonly scheduler = new FairScheduler({
    nowMs: () => performance.now(),
    yieldControl: () => setImmediate(),
  });

  add({ id, port }: NewWorld): void {
    new RunningWorld(port, this.scheduler.open(id));
  }
}
