import { setImmediate } from 'node:timers/promises';

/** Shows a step's name on a terminal while it runs, and then erases it. A pipe gets nothing. */
export async function withProgress<Result>(
  step: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const output = process.stderr;
  if (!output.isTTY) return work();
  output.write(`${step}…`);
  try {
    return await work();
  } finally {
    output.cursorTo(0);
    output.clearLine(1);
  }
}

const BAR_WIDTH = 30;
const REDRAW_MS = 200;

/** Takes so many steps, with a turn of the event loop after each. A terminal shows a bar meanwhile, with the time that is left. */
export async function withProgressBar(label: string, count: number, step: () => void): Promise<void> {
  const output = process.stderr;
  const startMs = performance.now();
  let drawnMs = startMs;
  for (let done = 1; done <= count; done++) {
    step();
    await setImmediate();
    if (!output.isTTY || performance.now() < drawnMs + REDRAW_MS) continue;
    drawnMs = performance.now();
    const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / count)).padEnd(BAR_WIDTH, '.');
    const seconds = Math.ceil((((drawnMs - startMs) / 1000) * (count - done)) / done);
    const left = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    output.cursorTo(0);
    output.write(`${label} [${bar}] ${Math.floor((100 * done) / count)}%, about ${left} left`);
    output.clearLine(1);
  }
  if (!output.isTTY) return;
  output.cursorTo(0);
  output.clearLine(1);
}
