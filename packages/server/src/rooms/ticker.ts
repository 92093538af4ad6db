import { setTimeout as sleep } from 'node:timers/promises';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/**
 * The loop catches up on at most this much lateness, and drops any more. Storing a crowd's undo history holds its world up
 * for three or four ticks.
 */
const MAX_DEBT_MS = 6 * TICK_MS;

/** Calls `tick` 30 times a second, one call at a time, until the signal is aborted or a tick fails. */
export async function runTicks(tick: () => Promise<void>, signal: AbortSignal): Promise<void> {
  for (let dueMs = performance.now(); !signal.aborted;) {
    await tick();
    dueMs = Math.max(dueMs + TICK_MS, performance.now() - MAX_DEBT_MS);
    // A timer takes at least a millisecond, which a world that is behind cannot spare.
    const waitMs = dueMs - performance.now();
    if (waitMs > 0) await sleep(waitMs);
  }
}
