import { ToServer } from '@spillway/shared/sync/protocol/protocol';
import { Replica } from '@spillway/shared/sync/replica/replica';
import type { Engine } from '../engine/engine';

/**
 * A replica that gives its engine only a few steps at a time. A GPU works in order, so on a slow one a window of
 * frames would hold up the picture for seconds. What waits here is bounded, as it is not yet acknowledged.
 */
export class PacedReplica extends Replica<Engine> {
  stepsAtOnce = Infinity;
  /** With this many messages waiting it stops stepping and asks to watch, long before the server would find it slow. */
  patience = Infinity;
  private waiting: Uint8Array[] = [];
  private unfinishedSteps = 0;

  override receive(bytes: Uint8Array): void {
    this.waiting.push(bytes.slice());
    if (this.waiting.length > this.patience && !this.watching) {
      this.watching = true;
      this.send([ToServer.Watch]);
    }
    this.playWaiting();
  }

  override detach(): void {
    this.waiting = [];
    this.unfinishedSteps = 0;
    super.detach();
  }

  private playWaiting(): void {
    const { waiting } = this;
    for (
      let bytes;
      this.waiting === waiting && this.unfinishedSteps < this.stepsAtOnce && (bytes = waiting.shift());
    ) {
      const before = this.world?.tick ?? 0;
      super.receive(bytes);
      const steps = this.watching ? 0 : (this.world?.tick ?? 0) - before;
      if (steps <= 0 || this.waiting !== waiting) continue;
      this.unfinishedSteps += steps;
      void this.world?.water.idle().then(() => {
        if (this.waiting !== waiting) return;
        this.unfinishedSteps -= steps;
        this.playWaiting();
      });
    }
  }
}
