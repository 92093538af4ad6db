export interface Trial {
  /** Untimed. Puts back the starting state, so that every run does the same work. */
  reset?(): unknown;
  /** If it returns a promise, that is part of the time. */
  run(): unknown;
}

const RUNS = 5;
/** Long enough for the JIT to settle, and for a GPU to raise its clock. */
const WARM_UP_MS = 2000;

async function timeOnce(trial: Trial): Promise<number> {
  await trial.reset?.();
  const startMs = performance.now();
  await trial.run();
  return performance.now() - startMs;
}

export async function medianMs(trial: Trial): Promise<number> {
  const warmAtMs = performance.now() + WARM_UP_MS;
  while (performance.now() < warmAtMs) await timeOnce(trial);
  const times: number[] = [];
  while (times.length < RUNS) times.push(await timeOnce(trial));
  return times.sort((a, b) => a - b)[RUNS >> 1];
}
