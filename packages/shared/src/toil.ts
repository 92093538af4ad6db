/** Long work, which yields wherever others may have a turn. */
export type Toil<Result> = Generator<void, Result, void>;

export function atOnce<Result>(toil: Toil<Result>): Result {
  for (;;) {
    const step = toil.next();
    if (step.done) return step.value;
  }
}

export interface Lungs {
  nowMs(): number;
  /** Resolves once timers and sockets have had their turn. */
  breathe(): Promise<void>;
}

const BREATH_MS = 4;

export async function politely<Result>(toil: Toil<Result>, lungs: Lungs): Promise<Result> {
  for (let sinceMs = lungs.nowMs(); ;) {
    const step = toil.next();
    if (step.done) return step.value;
    if (lungs.nowMs() - sinceMs < BREATH_MS) continue;
    await lungs.breathe();
    sinceMs = lungs.nowMs();
  }
}
