import { setImmediate as nextTurn } from 'node:timers/promises';
import { LostWorld } from '@spillway/shared/sync/log/journal';
import { expect, test, vi } from 'vitest';
import {
  entryAt,
  forceClaim,
  framesOf,
  play,
  POSTGRES,
  query,
  snapshotAt,
  storeWithWorld,
  testStore,
} from '../testing/stores';
import { UnknownOutcome } from './database/failures';
import type { Claim } from './store';

async function expectLost(claim: Claim) {
  // Frame 1 is taken, and frame 2 is not.
  await expect(play(claim, 1)).rejects.toThrow(LostWorld);
  await expect(play(claim, 2)).rejects.toThrow(LostWorld);
  await expect(play(claim, [2])).rejects.toThrow(LostWorld);
  await expect(claim.replace(snapshotAt(2))).rejects.toThrow(LostWorld);
  await expect(claim.renew()).rejects.toThrow(LostWorld);
  await claim.release();
}

test('once a world is claimed again, its earlier writer can change nothing', async () => {
  const { store, id } = await storeWithWorld();
  const [old, current] = [await forceClaim(store, id, 'old'), await forceClaim(store, id, 'new')];
  await play(current, 1);
  await expectLost(old);
  expect([await framesOf(store, id), await store.holderOf(id)]).toEqual([[[0], 1], 'new']);
});

test('the writer of a deleted world has lost it', async () => {
  const { store, id } = await storeWithWorld();
  const claim = await forceClaim(store, id);
  await store.remove(id);
  await expectLost(claim);
});

test('a lease keeps others out until it is released or runs out, and renewing extends it', async () => {
  const { store, id } = await storeWithWorld();
  const ask = (holder: string) => store.claim(id, { holder, force: false });
  const runOut = () => query(store, 'update worlds set lease_until = lease_until - 6001');
  const first = (await ask('a'))!;
  expect([await ask('b'), await store.holderOf(id)]).toEqual([null, 'a']);
  await runOut();
  expect(await store.holderOf(id)).toBeNull();
  expect(await first.renew()).toEqual(await store.access.read(id));
  expect(await ask('b')).toBeNull();
  await runOut();
  const second = (await ask('b'))!;
  await second.release();
  await second.renew();
  expect(await store.holderOf(id)).toBeNull();
  expect(await ask('c')).toMatchObject({ epoch: 3 });
});

test('of many who claim a world at once, exactly one gets it', async () => {
  const { location, store, id } = await storeWithWorld();
  const stores = [store, await testStore(location), await testStore(location)];
  const claims = await Promise.all(
    Array.from({ length: 12 }, (_, n) => stores[n % 3].claim(id, { holder: `${n}`, force: false })),
  );
  expect(claims.filter(Boolean)).toHaveLength(1);
  expect(await store.holderOf(id)).toBe(`${claims.findIndex(Boolean)}`);
});

test('a claim in the midst of appends has every one that succeeded, and no other', async () => {
  const { location, store, id } = await storeWithWorld();
  const other = await testStore(location);
  for (let round = 0, stored = 0; round < 5; round++) {
    const claim = await forceClaim(store, id);
    const writing = (async () => {
      for (;;) {
        await play(claim, stored + 1);
        stored++;
        await new Promise(setImmediate);
      }
    })().catch((error: unknown) => error);
    await vi.waitUntil(() => stored > claim.log.length, { interval: 1, timeout: 60_000 });
    const { log } = await forceClaim(other, id);
    expect(await writing).toBeInstanceOf(LostWorld);
    expect(log).toHaveLength(stored);
  }
});

test('a copy taken during saves is never torn', async () => {
  const { location, store, id } = await storeWithWorld();
  const [claim, reader] = [await forceClaim(store, id), await testStore(location)];
  for (let seq = 1; seq < 20; seq += 2) {
    await play(claim, seq, seq + 1);
    let done = false;
    const saving = play(claim, [seq]).finally(() => (done = true));
    while (!done) {
      const frames = (await framesOf(reader, id)).flat();
      expect(frames).toEqual(frames.map((_, index) => frames[0] + index));
      expect(frames.at(-1)).toBe(seq + 1);
    }
    await saving;
  }
});

test('a copy taken during appends and saves is never torn', async () => {
  const { location, store, id } = await storeWithWorld();
  const [claim, reader] = [await forceClaim(store, id), await testStore(location)];
  let done = false;
  const writing = (async () => {
    for (let seq = 1; seq < 20; seq += 2) await play(claim, seq, [seq], seq + 1);
    done = true;
  })();
  while (!done) {
    const frames = (await framesOf(reader, id)).flat();
    expect(frames).toEqual(frames.map((_, index) => frames[0] + index));
    // An append waits for the end of the event loop's turn, which reads of SQLite alone never reach.
    await nextTurn();
  }
  await writing;
});

test('saves keep the snapshot before the newest and the log since it, and compact the rest', async () => {
  const { store, id } = await storeWithWorld();
  // Frame 7 is stored while the snapshot of frame 6 is still being encoded.
  await play(await forceClaim(store, id), 1, 2, [2], 3, 4, [4], 5, 6, 7, [6]);
  const rows = async (table: string) =>
    (await query<{ seq: number }>(store, `select seq from ${table} order by seq`)).map(({ seq }) => seq);
  expect([await rows('snapshots'), await rows('log')]).toEqual([
    [4, 6],
    [5, 6, 7],
  ]);
  expect(await framesOf(store, id)).toEqual([[6], 7]);
});

test('a snapshot that arrives late takes nothing back', async () => {
  const { store, id } = await storeWithWorld();
  await play(await forceClaim(store, id), 1, 2, 3, [2], [3], [1], 4);
  expect(await framesOf(store, id)).toEqual([[3], 4]);
});

test('a commit that is not confirmed loses the world, since the edit may be stored', async () => {
  const { store, id } = await storeWithWorld();
  const claim = await forceClaim(store, id);
  // A deferred constraint is the one way to have the commit itself fail.
  const trap = POSTGRES ? 'trap' : 'store.trap';
  await query(store, `create table ${trap} (id text references worlds (id) deferrable initially deferred)`);
  const write = store.database.write.bind(store.database);
  vi.spyOn(store.database, 'write').mockImplementationOnce((work) =>
    write(async (db) => {
      await db
        .insertInto('trap' as never)
        .values({ id: 'none' } as never)
        .execute();
      return work(db);
    }),
  );
  const error = await claim.journal.append(entryAt(1)).catch((error: Error) => error);
  expect([error, error?.cause]).toEqual([expect.any(LostWorld), expect.any(UnknownOutcome)]);
});

test('a write that fails before its commit is not stored, and the writer goes on', async () => {
  const { store, id } = await storeWithWorld();
  const claim = await forceClaim(store, id);
  await play(claim, 1);
  const error = await play(claim, 1).catch((error: unknown) => error);
  expect([error instanceof Error, error instanceof LostWorld]).toEqual([true, false]);
  await play(claim, 2);
  expect(await framesOf(store, id)).toEqual([[0], 1, 2]);
});
