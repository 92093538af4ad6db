import { setTimeout as sleep } from 'node:timers/promises';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** The loop catches up on at most this much lateness, which covers a save on a busy thread. Any more time is dropped. */
const MAX_DEBT_MS = 500;

const REAL_CLOCK = { nowMs: () => performance.now(), sleep: (ms: number): Promise<unknown> => sleep(ms) };

/** Calls `tick` 30 times a second, one call at a time, until the signal is aborted or a tick fails. */
export async function runTicks(
  tick: () => Promise<void>,
  signal: AbortSignal,
  clock = REAL_CLOCK,
): Promise<void> {
  for (let dueMs = clock.nowMs(); !signal.aborted;) {
    await tick();
    dueMs = Math.max(dueMs + TICK_MS, clock.nowMs() - MAX_DEBT_MS);
    // A timer takes at least a millisecond, which a world that is behind cannot spare.
    const waitMs = dueMs - clock.nowMs();
    if (waitMs > 0) await clock.sleep(waitMs);
  }
}
