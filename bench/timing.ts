export interface Trial {
  /** Untimed. Puts back the starting state, so that every run does the same work. */
  reset?(): unknown;
  /** If it returns a promise, that is part of the time. */
  run(): unknown;
}

const RUNS = { least: 3, most: 15 };
/** No run past the least starts after this long. */
const BUDGET_MS = 1000;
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
  const endMs = performance.now() + BUDGET_MS;
  while (times.length < RUNS.least || (times.length < RUNS.most && performance.now() < endMs)) {
    times.push(await timeOnce(trial));
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}
