import { afterEach, expect, test, vi } from 'vitest';
import { FrameBudget } from './frame-budget';

afterEach(() => vi.restoreAllMocks());

test('busy jobs share one budget evenly, which grows after a long frame only in a hurry', () => {
  let nowMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => nowMs);
  const budget = new FrameBudget();
  const jobs = [{ isBusy: true }, { isBusy: false }, { isBusy: true }];
  const spentIn = (elapsedMs: number, isHurried: boolean): number[] => {
    budget.renew(elapsedMs, isHurried);
    return jobs.map((job) => {
      const startMs = nowMs;
      budget.spend(job, () => job.isBusy && (nowMs += 0.5) > 0);
      return nowMs - startMs;
    });
  };
  expect(spentIn(16, false)).toEqual([4, 0, 0.5]);
  expect(spentIn(16, false)).toEqual([2, 0, 2]);
  expect(spentIn(500, false)).toEqual([2, 0, 2]);
  expect(spentIn(40, true)).toEqual([10, 0, 10]);
});
