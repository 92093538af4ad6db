import { LIMITS } from '@spillway/shared/limits';
import { BEFORE_THE_FLOOD } from '@spillway/shared/routes';
import { expect, test } from 'vitest';
import {
  catchWarnings,
  corrupt,
  entryAt,
  forceClaim,
  play,
  query,
  snapshotAt,
  storeWithWorld,
} from '../testing/stores';
import { indexToDrop } from './thinning';

const { named, automatic, everyMinutes, bytes } = LIMITS.checkpoints;

test('a checkpoint holds the log too, outlasts compaction, and belongs to its world alone', async () => {
  const { store, id } = await storeWithWorld();
  const other = await store.addSnapshot(snapshotAt(0));
  const claim = await forceClaim(store, id);
  await play(claim, 1, 2);
  const kept = await store.checkpoints.keep(id, 'Start');
  await play(claim, [2], 3, [3]);
  expect(await store.checkpoints.list(id)).toEqual([expect.objectContaining({ name: null }), kept]);
  expect(await store.checkpoints.read(id, kept.id)).toMatchObject({
    snapshot: { seq: 0 },
    log: [1, 2].map(entryAt),
  });

  for (const [world, checkpoint] of [
    [other.id, kept.id],
    [id, '\0'],
  ]) {
    expect(await store.checkpoints.read(world, checkpoint)).toBeUndefined();
    expect(await store.checkpoints.remove(world, checkpoint)).toBe(false);
  }
  expect(await store.checkpoints.remove(id, kept.id)).toBe(true);
  expect(await store.checkpoints.read(id, kept.id)).toBeUndefined();
});

test('saves make an automatic checkpoint every few minutes, up to a limit that spares the named', async () => {
  const { store, id } = await storeWithWorld();
  const claim = await forceClaim(store, id);
  await store.checkpoints.keep(id, 'Start');
  for (let round = 1; round <= automatic + 3; round++) {
    await play(claim, [2 * round], [2 * round + 1]);
    const list = await store.checkpoints.list(id);
    expect([list.length, list.at(-1)?.name]).toEqual([1 + Math.min(round, automatic), 'Start']);
    expect((await store.checkpoints.read(id, list[0].id))?.snapshot.seq).toBe(2 * round);
    await query(store, `update checkpoints set created_at = created_at - ${everyMinutes * 60_000 + 1000}`);
  }
});

test('after a day of play the automatic ones are close together lately, and reach back to the start', () => {
  const minutes: number[] = [];
  for (let now = 0; now <= 1440; now += 5) {
    if (minutes.unshift(now) > automatic) minutes.splice(indexToDrop(minutes), 1);
  }
  const ages = minutes.map((minute) => 1440 - minute);
  expect([...ages.slice(0, 4), ages.at(-1)]).toEqual([0, 5, 10, 15, 1440]);
  for (let index = 4; index < ages.length; index++) expect(ages[index] / ages[index - 1]).toBeLessThan(2.5);
});

test('named checkpoints are bounded even when asked for at once, and a restore still keeps one', async () => {
  const { store, id } = await storeWithWorld();
  const results = await Promise.allSettled(
    Array.from({ length: named + 2 }, (_, n) => store.checkpoints.keep(id, `${n}`)),
  );
  const refusal = { reason: { message: `A world can have ${named} named checkpoints. Delete one first.` } };
  expect(results.filter(({ status }) => status === 'rejected')).toMatchObject([refusal, refusal]);
  await store.overwrite(id, { snapshot: snapshotAt(1), log: [] });
  const list = await store.checkpoints.list(id);
  expect([list.length, list[0].name]).toEqual([named + 1, null]);
});

test('when the bytes run out, automatic checkpoints give way and named ones are refused', async () => {
  const { store, id } = await storeWithWorld();
  for (const name of ['Big', null, null]) await store.checkpoints.keep(id, name);
  await query(store, `update checkpoints set bytes = ${bytes} where name = 'Big'`);
  await expect(store.checkpoints.keep(id, 'More')).rejects.toThrow(/can take 256 MB/);
  const newest = await store.checkpoints.keep(id, null);
  expect(await store.checkpoints.list(id)).toMatchObject([newest, { name: 'Big' }]);
});

test('a damaged checkpoint is refused', async () => {
  const { store, id } = await storeWithWorld();
  catchWarnings();
  const kept = await store.checkpoints.keep(id, 'Start');
  await corrupt(store, 'checkpoints', `id = '${kept.id}'`);
  await expect(store.checkpoints.read(id, kept.id)).rejects.toThrow(/That checkpoint is damaged/);
});

test('the latest checkpoints from before floods are kept, and take no place from those that the owner names', async () => {
  const { store, id } = await storeWithWorld();
  const { journal } = await forceClaim(store, id);
  for (let seq = 1; seq <= 5; seq++) await journal.keepBeforeFlood(snapshotAt(seq));
  for (let i = 0; i < named; i++) await store.checkpoints.keep(id, `Mine ${i}`);
  const kept = (await store.checkpoints.list(id)).filter(({ name }) => name === BEFORE_THE_FLOOD);
  const copies = await Promise.all(kept.map((checkpoint) => store.checkpoints.read(id, checkpoint.id)));
  expect(copies.map((copy) => copy?.snapshot.seq)).toEqual([5, 4, 3]);
});
