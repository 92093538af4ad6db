import { expect, test } from 'vitest';
import { Payoff } from './payoff';

/** Runs passes that take 10 ms alone, and returns their time as a share of that. */
function relativeTime(waitedMsAt: (pass: number) => number): number {
  const [payoff, passes] = [new Payoff(), 10_000];
  let nowMs = 0;
  for (let pass = 0; pass < passes; pass++) {
    const isShared = payoff.isWorthSharing(nowMs);
    nowMs += isShared ? 5 + waitedMsAt(pass) : 10;
    if (isShared) payoff.notePass(5, waitedMsAt(pass), nowMs);
  }
  return nowMs / (10 * passes);
}

test('helpers that keep a world waiting cost it at most a twentieth', () => {
  for (const waitedMs of [6, 20, 300]) expect(relativeTime(() => waitedMs)).toBeLessThan(1.055);
});

test('a rare long wait does not stop the sharing, and it resumes once the machine is free', () => {
  expect(relativeTime((pass) => (pass % 100 === 0 ? 40 : 0))).toBeCloseTo(0.54, 3);
  expect(relativeTime((pass) => (pass < 5000 ? 30 : 0))).toBeCloseTo((1.05 + 0.5) / 2, 1);
});
