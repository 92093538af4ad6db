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
const ROUNDS = 5;
/** A turn repeats its work for at least this long, as the CPU clock is coarse. */
const TURN_MS = 200;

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

export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function timeTurn(run: () => void): number {
  const startMs = cpuMs();
  let runs = 0;
  for (; runs === 0 || cpuMs() - startMs < TURN_MS; runs++) run();
  return (cpuMs() - startMs) / runs;
}

/** The median CPU time of each, garbage collection included. They take turns, so a busy machine slows all alike. */
export function cpuMsInTurns(runs: (() => void)[]): number[] {
  runs.forEach(timeTurn);
  const rounds = Array.from({ length: ROUNDS }, () => runs.map(timeTurn));
  return runs.map((_, i) => rounds.map((times) => times[i]).sort((a, b) => a - b)[ROUNDS >> 1]);
}
