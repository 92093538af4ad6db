import { TICKS_PER_SECOND } from '../../water/units';

const WINDOW_MS = 3000;
/** This share of the wanted speed counts as keeping up, because timers alone lose a few percent. */
const KEEPING_UP_PERCENT = 90;

/** Measures how much of the wanted speed the water reaches. */
export class Pace {
  /** The share of the wanted speed that was reached. It is 100 while the water keeps up. */
  percent = 100;
  private lastMs: number | undefined;
  private window = { ms: 0, taken: 0, due: 0 };

  record(nowMs: number, steps: number, speed: number): 'fell behind' | undefined {
    const { window } = this;
    const elapsedMs = nowMs - (this.lastMs ?? nowMs);
    this.lastMs = nowMs;
    window.ms += elapsedMs;
    window.taken += steps;
    window.due += (speed * TICKS_PER_SECOND * elapsedMs) / 1000;
    if (window.ms < WINDOW_MS) return undefined;

    const before = this.percent;
    const percent = window.due > 0 ? Math.round((100 * window.taken) / window.due) : 100;
    this.percent = percent < KEEPING_UP_PERCENT ? percent : 100;
    this.window = { ms: 0, taken: 0, due: 0 };
    return before === 100 && this.percent < 100 ? 'fell behind' : undefined;
  }
}
