import { expect, test, vi } from 'vitest';
import { until } from '../testing/fixtures';
import { VisitorLog } from './visitor-log';

test('a flush stores every visit so far, in a few writes', async () => {
  const write = vi.fn().mockResolvedValue(undefined);
  const log = new VisitorLog(write);
  const visits = Array.from({ length: 600 }, (_, i) => [`player ${i}`, `name ${i}`] as const);
  for (const visit of visits) log.note(...visit);
  await log.flush();
  expect(write.mock.calls.flat(2)).toEqual(visits);
  expect(write).toHaveBeenCalledTimes(3);
  await log.close();
});

test('a visit that a flush could not store is stored later', async () => {
  const stored = [];
  let isAway = true;
  const log = new VisitorLog(async (visits) => {
    if (isAway) throw new Error('The database is away.');
    stored.push(...visits);
  });
  log.note('player', 'Ada');
  await log.flush();
  isAway = false;
  await until(() => stored.length > 0);
  expect(stored).toEqual([['player', 'Ada']]);
  await log.close();
});
