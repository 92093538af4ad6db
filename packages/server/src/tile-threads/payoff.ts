/** The most time saved that can be set against later waits. */
const MAX_CREDIT_MS = 50;
/** A world that has lost time works alone for this many times as long. So it loses at most a twentieth. */
const SOLO_PER_LOSS = 20;

/**
 * Decides whether helpers are worth having. On a machine whose cores are all busy, a helper may be suspended with a
 * batch in hand, and the world then waits for longer than the helper saved it.
 */
export class Payoff {
  private creditMs = MAX_CREDIT_MS;
  private soloUntilMs = 0;

  isWorthSharing(nowMs: number): boolean {
    return nowMs >= this.soloUntilMs;
  }

  notePass(savedMs: number, waitedMs: number, nowMs: number): void {
    const creditMs = this.creditMs + savedMs - waitedMs;
    if (creditMs < 0) this.soloUntilMs = nowMs - SOLO_PER_LOSS * creditMs;
    this.creditMs = Math.min(Math.max(creditMs, 0), MAX_CREDIT_MS);
  }
}
