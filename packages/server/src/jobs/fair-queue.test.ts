import { expect, test } from 'vitest';
import { Busy } from '../busy';
import { FairQueue } from './fair-queue';

const STAYS = new AbortController().signal;

test('askers take turns, one at a time, even after a job fails', async () => {
  const queue = new FairQueue();
  const events: string[] = [];
  await Promise.allSettled(
    ['a1', 'a2', 'a3', 'b1', 'b2', 'c1'].map((job) =>
      queue.inTurn(job[0], STAYS, async () => {
        events.push(job);
        await new Promise(setImmediate);
        events.push('end');
        if (job === 'b1') throw new Error('It failed.');
      }),
    ),
  );
  expect(events.join(' ')).toBe('a1 end b1 end c1 end a2 end b2 end a3 end');
});

test('one asker cannot fill the queue, and a full one turns everybody away until it has room', async () => {
  const queue = new FairQueue({ jobs: 3, jobsPerAsker: 2 });
  const ask = (asker: string) =>
    queue.inTurn(asker, STAYS, async () => asker).catch((error: unknown) => error);
  expect(await Promise.all([...'aaabc'].map(ask))).toEqual([
    'a',
    'a',
    expect.any(Busy),
    'b',
    expect.any(Busy),
  ]);
  expect(await ask('c')).toBe('c');
});

test('work is not done for an asker who has gone', async () => {
  const [queue, leaving, done] = [new FairQueue(), new AbortController(), [] as number[]];
  const jobs = [STAYS, leaving.signal, STAYS].map((gone, i) =>
    queue.inTurn('a', gone, async () => done.push(i)),
  );
  leaving.abort();
  await Promise.allSettled(jobs);
  expect(done).toEqual([0, 2]);
});
