import { setImmediate } from 'node:timers/promises';
import { FairScheduler } from '../scheduling/fair-scheduler';
import type { NewWorld } from './calls';
import { RunningWorld } from './running-world';

/** The fractions of its multiples lie evenly between 0 and 1, however many are taken. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Runs the worlds of one thread. Each lasts until its channel closes. */
export class WorldRunner {
  private readonly scheduler = new FairScheduler({
    nowMs: () => performance.now(),
    yieldControl: () => setImmediate(),
  });

  /** `running` is kept at the number of the world whose work is under way, or at 0. */
  constructor(private readonly running: Uint32Array = new Uint32Array(1)) {}

  add({ id, number, port }: NewWorld): void {
    const account = this.scheduler.open(id, (isRunning) => (this.running[0] = isRunning ? number : 0));
    new RunningWorld(port, account, ((number - 1) * GOLDEN_RATIO) % 1);
  }
}
