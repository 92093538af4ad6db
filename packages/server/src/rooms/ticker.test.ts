import { expect, test } from 'vitest';
import { runTicks } from './ticker';

// The second loses all but half a second of its delay, which is 60 ticks.
test.each([
  { heldMs: 400, ticks: 300 },
  { heldMs: 2530, ticks: 240 },
])('a world that is held up for $heldMs ms takes $ticks ticks in ten seconds', async ({ heldMs, ticks }) => {
  let [nowMs, count] = [0, 0];
  const stopping = new AbortController();
  const tick = (): Promise<void> => {
    if (nowMs > 9990) stopping.abort();
    else nowMs += ++count === 10 ? heldMs : 5;
    return Promise.resolve();
  };
  await runTicks(tick, stopping.signal, {
    nowMs: () => nowMs,
    sleep: (ms) => Promise.resolve((nowMs += ms)),
  });
  expect(count).toBe(ticks);
});
