import { MAX_STEPS_PER_FRAME } from '@spillway/shared/water/units';

/** A world that should run and has taken no step for this many of the page's ticks has come to rest. */
const RESTING_TICKS = 15;
/** The most steps that wait to be shown. The rest, such as those that a snapshot skips, are left out. */
const MAX_WAITING = 8 * MAX_STEPS_PER_FRAME;
/** A backlog is worked off over about this many of the page's ticks. */
const CATCH_UP_TICKS = 6;

/**
 * The water's time, for foam and tracers. It evens out the jitter with which steps arrive, and it runs on in a world at
 * rest, which takes no steps.
 */
export class WaterClock {
  private waiting = 0;
  private idleTicks = 0;

  constructor(private seenTick: number) {}

  /** Returns how many of the water's ticks to show in some of the page's, given the world's tick and speed. */
  advance(ticks: number, tick: number, speed: number): number {
    this.idleTicks = tick === this.seenTick ? this.idleTicks + ticks : 0;
    const arrived = this.idleTicks > RESTING_TICKS ? ticks * speed : Math.max(0, tick - this.seenTick);
    this.seenTick = tick;
    this.waiting = Math.min(this.waiting + arrived, MAX_WAITING);
    const even = Math.min(this.waiting, ticks * Math.max(speed, 1));
    const steps = even + Math.floor((this.waiting - even) * Math.min(1, ticks / CATCH_UP_TICKS));
    this.waiting -= steps;
    return steps;
  }
}
