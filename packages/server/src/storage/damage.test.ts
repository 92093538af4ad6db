import { LostWorld } from '@spillway/shared/sync/log/journal';
import { expect, test } from 'vitest';
import {
  catchWarnings,
  corrupt,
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
import { BEFORE_THE_DAMAGE } from './claim';
import type { StoredBytes } from './database/schema';
import { asBuffer, decodeRecord, encodeRecord } from './records';
import { DamagedWorld, type Store } from './store';

async function quarantined(store: Store): Promise<Buffer[]> {
  return (await query<{ body: StoredBytes }>(store, 'select body from damaged')).map(({ body }) =>
    asBuffer(body),
  );
}

test('any flipped bit and any cut fails the checksum', () => {
  const record = encodeRecord(entryAt(1));
  expect(decodeRecord(record)).toEqual(entryAt(1));
  for (let bit = 0; bit < record.length * 8; bit++) {
    const flipped = Buffer.from(record);
    flipped[bit >> 3] ^= 1 << (bit & 7);
    expect([decodeRecord(flipped), decodeRecord(record.subarray(0, bit >> 3))]).toEqual([
      undefined,
      undefined,
    ]);
  }
});

test('a damaged snapshot falls back to the one before and the log, is logged, and outlasts later saves', async () => {
  const { store, id } = await storeWithWorld();
  const warnings = catchWarnings();
  await play(await forceClaim(store, id), 1, [1], 2, 3, [3], 4);
  const corrupted = await corrupt(store, 'snapshots', 'seq = 3');
  expect(await framesOf(store, id)).toEqual([[1], 2, 3, 4]);

  const claim = await forceClaim(store, id);
  expect(claim).toMatchObject({ snapshot: { seq: 1 }, log: [2, 3, 4].map(entryAt) });
  expect(warnings()).toContain(`snapshot of world ${id} is damaged`);
  // The first save after a fall-back must leave a good snapshot behind it.
  await play(claim, [4]);
  corrupted.push(...(await corrupt(store, 'snapshots', 'seq = 4')));
  await play(await forceClaim(store, id), 5, [5], 6, [6], 7, [7]);
  expect(await quarantined(store)).toEqual(corrupted);
});

test('a world with no snapshot that opens is refused and left alone, until a checkpoint is restored', async () => {
  const { store, id } = await storeWithWorld();
  catchWarnings();
  await play(await forceClaim(store, id), 1, [1], 2, [2]);
  const corrupted = await corrupt(store, 'snapshots', 'seq > 0');
  await expect(forceClaim(store, id)).rejects.toThrow(/all its snapshots are damaged.*restore a checkpoint/);
  await expect(store.copyOf(id)).rejects.toThrow(DamagedWorld);
  await expect(store.checkpoints.keep(id, 'Blank')).rejects.toThrow(DamagedWorld);
  expect([await store.holderOf(id), await query(store, 'select id from snapshots')]).toMatchObject([
    null,
    [{}, {}],
  ]);

  const [checkpoint] = await store.checkpoints.list(id);
  const [entry] = await query<{ body: StoredBytes }>(store, 'select body from log where seq = 2');
  await store.overwrite(id, (await store.checkpoints.read(id, checkpoint.id))!);
  await play(await forceClaim(store, id), 2);
  expect(await framesOf(store, id)).toEqual([[1], 2]);
  expect(await quarantined(store)).toEqual(expect.arrayContaining([...corrupted, asBuffer(entry.body)]));
});

test('a damaged log entry is not skipped, and what comes before it is offered as a checkpoint', async () => {
  const { store, id } = await storeWithWorld();
  const warnings = catchWarnings();
  await play(await forceClaim(store, id), 1, 2, 3);
  await corrupt(store, 'log', 'seq = 2');
  await expect(forceClaim(store, id)).rejects.toThrow(/one of its stored edits is damaged/);
  const offered = await store.checkpoints.list(id);
  await expect(forceClaim(store, id)).rejects.toThrow(DamagedWorld);
  expect(await store.checkpoints.list(id)).toEqual(offered);
  expect(offered).toMatchObject([{ name: BEFORE_THE_DAMAGE }]);
  expect((await store.checkpoints.read(id, offered[0].id))?.log).toEqual([entryAt(1)]);
  expect(warnings()).toContain(`World ${id} is damaged`);
});

test.each([
  ['the first', 3, []],
  ['one in the middle', 7, [3]],
  ['the last of an earlier writer', 8, [3, 7]],
  ['the very last', 20, [3, 7, 8]],
])('a log that lacks an entry, %s, is damaged from there on', async (_, missing, before) => {
  const { store, id } = await storeWithWorld();
  catchWarnings();
  await play(await forceClaim(store, id), 1, [2], 3, 7, 8);
  await play(await forceClaim(store, id), 20);
  await query(store, `delete from log where seq = ${missing}`);
  const which = missing === 20 ? 'its last stored edit' : 'one of its stored edits';
  await expect(forceClaim(store, id)).rejects.toThrow(`${which} is missing`);
  const offered = (await store.checkpoints.list(id)).find(({ name }) => name === BEFORE_THE_DAMAGE)!;
  expect((await store.checkpoints.read(id, offered.id))?.log).toEqual(before.map(entryAt));
});

test('the end of the log is known after a restore, and after the migration that first records it', async () => {
  const { location, store, id } = await storeWithWorld();
  catchWarnings();
  await store.overwrite(id, { snapshot: snapshotAt(0), log: [2, 4].map(entryAt) });
  await query(store, 'delete from log where seq = 4');
  await expect(store.copyOf(id)).rejects.toThrow(/its last stored edit is missing/);

  for (const column of ['changes', 'logged_seq'])
    await query(store, `alter table worlds drop column ${column}`);
  await query(store, `delete from migrations where name = '002-loss-detection'`);
  store.database.receipts?.remove(id);
  const migrated = await testStore(location);
  expect(await framesOf(migrated, id)).toEqual([[0], 2]);
  await query(migrated, 'delete from log');
  await expect(migrated.copyOf(id)).rejects.toThrow(/its last stored edit is missing/);
});

test('a fall-back tells a frame that had no edits from an entry that is missing', async () => {
  const { store, id } = await storeWithWorld();
  catchWarnings();
  await play(await forceClaim(store, id), 1, [5], 6, [10]);
  await play(await forceClaim(store, id), 15);
  await corrupt(store, 'snapshots', 'seq = 10');
  expect(await framesOf(store, id)).toEqual([[5], 6, 15]);
  await query(store, 'delete from log where seq = 6');
  await expect(store.copyOf(id)).rejects.toThrow(/is missing/);
});

test('the log after a restore is independent of the log before, and is checked as well', async () => {
  const { store, id } = await storeWithWorld();
  catchWarnings();
  const claim = await forceClaim(store, id);
  await play(claim, 9);
  await claim.replace(snapshotAt(0));
  await play(claim, 1);
  expect(await framesOf(store, id)).toEqual([[0], 1]);
  await store.overwrite(id, { snapshot: snapshotAt(0), log: [2, 4].map(entryAt) });
  await query(store, 'delete from log where seq = 2');
  await expect(store.copyOf(id)).rejects.toThrow(/is missing/);
});

test('a damaged log entry that a good snapshot covers does no harm', async () => {
  const { store, id } = await storeWithWorld();
  await play(await forceClaim(store, id), 1, [1], 2);
  await corrupt(store, 'log', 'seq = 1');
  expect(await framesOf(store, id)).toEqual([[1], 2]);
});

test.each(['replace', 'overwrite'])('no fall-back crosses a restore by %s', async (way) => {
  const { store, id } = await storeWithWorld();
  catchWarnings();
  const claim = await forceClaim(store, id);
  await play(claim, 1, [1], 2, [2], 3);
  await (way === 'replace'
    ? claim.replace(snapshotAt(0))
    : store.overwrite(id, { snapshot: snapshotAt(0), log: [] }));
  expect(await framesOf(store, id)).toEqual([[0]]);
  await corrupt(store, 'snapshots', 'seq = 0');
  await expect(store.copyOf(id)).rejects.toThrow(DamagedWorld);
});

test('overwriting fences the writer, starts a new era, and keeps every edit in a checkpoint', async () => {
  const { store, id } = await storeWithWorld();
  const claim = await forceClaim(store, id);
  await claim.replace({ ...snapshotAt(0), era: 1 });
  await play(claim, 1, 2);
  await store.overwrite(id, { snapshot: snapshotAt(7), log: [entryAt(8)] });
  await expect(play(claim, 3)).rejects.toThrow(LostWorld);
  expect([await framesOf(store, id), await store.holderOf(id)]).toEqual([[[7], 8], null]);
  const { era, lastRestore } = (await store.copyOf(id)).snapshot;
  expect(era).toBeGreaterThan(1);
  expect(lastRestore).toEqual({ epoch: claim.epoch + 1, what: 'all', by: 'host' });
  const [before] = await store.checkpoints.list(id);
  expect(before.beforeRestore).toBe(true);
  expect((await store.checkpoints.read(id, before.id))?.log).toEqual([1, 2].map(entryAt));
});

/** SQLite runs out of pages for real. PostgreSQL has no such setting, so a trigger raises its error for a full disk. */
async function fillDisk(store: Store): Promise<() => Promise<unknown>> {
  if (!POSTGRES) {
    await query(store, 'pragma store.max_page_count = 1');
    return () => query(store, 'pragma store.max_page_count = 1000000');
  }
  await query(
    store,
    `create function no_room() returns trigger language plpgsql as 'begin raise disk_full; end';
     create trigger a before insert on log execute function no_room();
     create trigger b before insert on snapshots execute function no_room()`,
  );
  return () => query(store, 'drop function no_room cascade');
}

test('a full disk refuses edits and saves by name, loses nothing, and works again when there is room', async () => {
  const { store, id } = await storeWithWorld();
  const claim = await forceClaim(store, id);
  const makeRoom = await fillDisk(store);
  const full = { name: 'Refusal', message: expect.stringMatching(/disk is full/) };
  const stored: number[] = [];
  const fillLastPage = async () => {
    for (let seq = 1; seq < 1000; seq++) await play(claim, seq).then(() => stored.push(seq));
  };
  await expect(fillLastPage()).rejects.toMatchObject(full);
  await expect(claim.journal.save(snapshotAt(stored.length, 100_000))).rejects.toMatchObject(full);
  expect(await claim.renew()).toMatchObject({ name: 'Pond' });
  expect(await framesOf(store, id)).toEqual([[0], ...stored]);

  await makeRoom();
  await play(claim, 1000);
  expect(await framesOf(store, id)).toEqual([[0], ...stored, 1000]);
});
