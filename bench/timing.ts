export interface Trial {
  /** Puts back the starting state, so that every run does the same work. This is not timed. */
  reset?(): unknown;
  /** The timed work. If it returns a promise, the time includes the wait for that. */
  run(): unknown;
}

const RUNS = { min: 3, max: 15 };
/** After this long no more runs start, once the minimum number is done. */
const BUDGET_MS = 1000;
/** Long enough for the JIT to settle, and for a GPU to raise its clock. */
const WARM_UP_MS = 2000;
const ROUNDS = 5;
/** A turn repeats its work for at least this long, as the CPU clock is coarse. */
const TURN_MS = 200;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

async function timeOnce(trial: Trial): Promise<number> {
  await trial.reset?.();
  const startMs = performance.now();
  await trial.run();
  return performance.now() - startMs;
}

export async function medianMs(trial: Trial, warmUpMs = WARM_UP_MS): Promise<number> {
  const warmAtMs = performance.now() + warmUpMs;
  while (performance.now() < warmAtMs) await timeOnce(trial);
  const times: number[] = [];
  const endMs = performance.now() + BUDGET_MS;
  while (times.length < RUNS.min || (times.length < RUNS.max && performance.now() < endMs)) {
    times.push(await timeOnce(trial));
  }
  return median(times);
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

/** Returns each function's median CPU time, garbage collection included. They take turns, so a busy machine slows all alike. */
export function cpuMsInTurns(runs: (() => void)[]): number[] {
  runs.forEach(timeTurn);
  const rounds = Array.from({ length: ROUNDS }, () => runs.map(timeTurn));
  return runs.map((_, i) => median(rounds.map((times) => times[i])));
}
