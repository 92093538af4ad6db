const ROUNDS = 5;
/** A turn repeats its work for at least this long, as the CPU clock is coarse. */
const TURN_MS = 200;

function cpuMs(): number {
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
