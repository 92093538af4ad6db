import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { expect, onTestFinished, test } from 'vitest';
import { Busy } from '../busy';
import { SMALL_WORLD } from '../testing/fixtures';
import { WorkerJobRunner } from './job-runner';

const HUGE_WORLD = { terrain: 'valley', size: LIMITS.maxSize };

function runnerWith(limits: object) {
  const jobRunner = new WorkerJobRunner({ ...LIMITS, ...limits });
  onTestFinished(() => jobRunner.close());
  return jobRunner;
}

test('jobs run in order, even after one is refused', async () => {
  const jobRunner = runnerWith({});
  const ended: unknown[] = [];
  const note = (outcome: unknown) => ended.push(outcome);
  await Promise.all([
    jobRunner.run('generate', { terrain: 'moon' }).catch(note),
    jobRunner.run('generate', SMALL_WORLD).then(({ header }) => note(header.charter.size)),
  ]);
  expect(ended).toEqual([expect.any(Refusal), SMALL_WORLD.size]);
});

test.each([
  [{ jobSeconds: 0.1 }, /more than the 0.1 seconds/],
  [{ jobBytes: 32 * 1024 * 1024 }, /more than the 32 MB of memory/],
])('a job is stopped at the limit %j', async (limits, reason) => {
  await expect(runnerWith(limits).run('generate', HUGE_WORLD)).rejects.toThrow(reason);
});

test('closing stops the job that runs and those that wait', async () => {
  const jobRunner = runnerWith({});
  const jobs = Promise.allSettled([1, 2].map(() => jobRunner.run('generate', HUGE_WORLD)));
  await new Promise(setImmediate);
  await jobRunner.close();
  expect(await jobs).toEqual([1, 2].map(() => ({ status: 'rejected', reason: expect.any(Busy) })));
});
