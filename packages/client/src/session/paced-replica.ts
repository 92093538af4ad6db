import { BATCH_EVERY, ToClient, ToServer } from '@spillway/shared/sync/protocol/protocol';
import { Replica } from '@spillway/shared/sync/replica/replica';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Engine } from '../engine/engine';

/** A backlog of more messages than this is over half a second of the past. */
const CATCHING_UP_BACKLOG = 15;
/** The time between two frames that came together. It is under a tick, so that they are played before the next come. */
const SPREAD_MS = 900 / TICKS_PER_SECOND;

/**
 * A replica that gives its engine only a few steps at a time. A GPU works in order, so on a slow one a whole window of
 * frames would delay drawing for seconds. The backlog is bounded, because its frames are not yet acknowledged.
 */
export class PacedReplica extends Replica<Engine> {
  maxStepsInFlight = Infinity;
  /**
   * With more messages than this in the backlog, the replica stops stepping and asks for watch mode. That happens long
   * before the server would find it too slow.
   */
  maxBacklog = Infinity;
  /** In a crowd, frames come a few at a time. This plays them a tick apart, so that the water moves evenly. */
  spreadsFrames = false;
  private nextFrameMs = 0;
  private frameTimer?: ReturnType<typeof setTimeout>;
  private backlog: Uint8Array[] = [];
  private stepsInFlight = 0;

  get isCatchingUp(): boolean {
    return this.backlog.length > CATCHING_UP_BACKLOG;
  }

  override receive(bytes: Uint8Array): void {
    // Poses do not depend on the frames, and would only grow old behind them. A message's second byte is its type.
    if (bytes[1] === ToClient.Presence) return super.receive(bytes);
    this.backlog.push(bytes.slice());
    if (this.backlog.length > this.maxBacklog && !this.watching) {
      this.watching = true;
      this.send([ToServer.Watch]);
    }
    this.playBacklog();
  }

  override detach(): void {
    this.backlog = [];
    this.stepsInFlight = 0;
    super.detach();
  }

  /** Returns whether the next message is a frame that is not yet due, and if so sets a timer for it. */
  private waitsForNextFrame(): boolean {
    const { backlog } = this;
    if (!this.spreadsFrames || backlog.length === 0 || !isFrame(backlog[0])) return false;
    const waitMs = this.nextFrameMs - performance.now();
    // A page that is behind, or whose player awaits an edit, plays at once.
    if (waitMs <= 0 || this.outbox.commands.length > 0 || backlog.filter(isFrame).length > BATCH_EVERY)
      return false;
    clearTimeout(this.frameTimer);
    this.frameTimer = setTimeout(() => this.playBacklog(), waitMs);
    return true;
  }

  private playBacklog(): void {
    const { backlog } = this;
    for (
      let bytes;
      this.backlog === backlog &&
      this.stepsInFlight < this.maxStepsInFlight &&
      !this.waitsForNextFrame() &&
      (bytes = backlog.shift());
    ) {
      if (isFrame(bytes)) this.nextFrameMs = performance.now() + SPREAD_MS;
      const before = this.world?.tick ?? 0;
      super.receive(bytes);
      const steps = this.watching ? 0 : (this.world?.tick ?? 0) - before;
      if (steps <= 0 || this.backlog !== backlog) continue;
      this.stepsInFlight += steps;
      void this.world?.water.idle().then(() => {
        if (this.backlog !== backlog) return;
        this.stepsInFlight -= steps;
        this.playBacklog();
      });
    }
  }
}

function isFrame(message: Uint8Array): boolean {
  return message[1] === ToClient.Frame;
}
