import type { NewWorld } from './calls';
import { RunningWorld } from './running-world';

/** Runs the worlds of one thread. Each lasts until its channel closes. */
export class WorldRunner {
  add({ port }: NewWorld): void {
    new RunningWorld(port);
  }
}
