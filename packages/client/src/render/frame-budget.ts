/** The time that all background work together may take in a frame. */
const BUDGET_MS = 4;
/** Where smoothness does not matter, the work may take this share of the time since the last frame, up to the limit. */
const [HURRIED_SHARE, MAX_HURRIED_MS] = [0.5, 35];

/** Shares a frame's spare time among the jobs that can wait, such as building meshes and spreading light. */
export class FrameBudget {
  private leftMs = 0;
  /** The jobs that ran out of time in the last frame and have had no turn in this one. */
  private waiting = new Set<object>();
  private unfinished = new Set<object>();

  /** Starts a frame. It is hurried while no picture is shown yet, or where frames are slow whatever is done. */
  renew(elapsedMs: number, isHurried: boolean): void {
    this.leftMs = Math.max(BUDGET_MS, isHurried ? Math.min(HURRIED_SHARE * elapsedMs, MAX_HURRIED_MS) : 0);
    [this.waiting, this.unfinished] = [this.unfinished, this.waiting];
    this.unfinished.clear();
  }

  /**
   * Calls `step` until it returns false, to say that no work is left, or until the job has had its share of the time.
   * Every job gets at least one step, so none starves.
   */
  spend(job: object, step: () => boolean): void {
    this.waiting.delete(job);
    const startMs = performance.now();
    const deadlineMs = startMs + this.leftMs / (1 + this.waiting.size);
    let hasMore = step();
    while (hasMore && performance.now() < deadlineMs) hasMore = step();
    if (hasMore) this.unfinished.add(job);
    this.leftMs -= performance.now() - startMs;
  }
}
