import type { Helm } from '@spillway/shared/fixtures/helm';
import { expect, test } from 'vitest';
import { helmOf, HelmSender } from './helm-sender';

/** Runs five seconds of frames, 10 ms apart, and returns what was sent when. */
function sentFor(forwardAt: (ms: number) => number): [ms: number, throttle: number][] {
  const sent: [number, number][] = [];
  let nowMs = 0;
  const sender = new HelmSender(([throttle]: Helm) => sent.push([nowMs, throttle]));
  for (; nowMs < 5000; nowMs += 10) sender.update(helmOf({ forward: forwardAt(nowMs), right: 0 }), nowMs);
  return sent;
}

test('a key is sent at once, again each second while it is held, and once when it is released', () => {
  expect(sentFor((ms) => Number(ms >= 500 && ms < 2800))).toEqual([
    [500, 4],
    [1500, 4],
    [2500, 4],
    [2800, 0],
  ]);
});

test('a trembling stick sends at most 12 orders a second, and its last one arrives', () => {
  const sent = sentFor((ms) => (ms < 1000 ? 0.6 + 0.4 * Math.sin(ms) : 0));
  expect(sent.length).toBeLessThanOrEqual(13);
  expect(sent.at(-1)?.[1]).toBe(0);
});
