import { expect, test, vi } from 'vitest';
import { UnknownOutcome } from './failures';
import { GroupCommit } from './group-commit';

async function commitAll(writes: string[], failure?: Error) {
  const commit = vi.fn(async (group: string[]) => {
    if (group.includes('bad')) throw failure;
  });
  const groups = new GroupCommit(commit);
  const outcomes = await Promise.all(
    writes.map((write) =>
      groups.add(write).then(
        () => 'stored',
        (error: unknown) => error,
      ),
    ),
  );
  return { outcomes, commits: commit.mock.calls.map(([group]) => group.join(' ')) };
}

test('the writes of one turn share a commit', async () => {
  expect(await commitAll(['a', 'b'])).toEqual({ outcomes: ['stored', 'stored'], commits: ['a b'] });
});

test('a write that fails takes no other with it', async () => {
  const failure = new Error('superseded');
  expect(await commitAll(['a', 'bad', 'b'], failure)).toEqual({
    outcomes: ['stored', failure, 'stored'],
    commits: ['a bad b', 'a', 'bad', 'b'],
  });
});

test('a commit that may have happened is not tried again', async () => {
  const failure = new UnknownOutcome(new Error('I/O error'));
  expect(await commitAll(['a', 'bad'], failure)).toEqual({
    outcomes: [failure, failure],
    commits: ['a bad'],
  });
});
