import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LostWorld } from '@spillway/shared/sync/log/journal';
import { expect, test } from 'vitest';
import { restore, type RestoreFlags } from '../../cli/commands/backup';
import {
  catchWarnings,
  corrupt,
  entryAt,
  forceClaim,
  framesOf,
  play,
  query,
  snapshotAt,
  sqliteLocation,
  storeWithWorld,
  testLocation,
  testStore,
} from '../../testing/stores';
import type { Store } from '../store';
import { backUp, copyFrom, readBackup } from './backup';

const quietly = (file: string, flags: RestoreFlags) => restore(file, flags, () => undefined);

async function backedUp(store: Store): Promise<string> {
  const file = join(sqliteLocation().data, 'worlds.backup');
  await backUp(store.database, file);
  return file;
}

async function everythingIn(store: Store) {
  const worlds = (await store.list()).map(async ({ id, createdAt }) => {
    const checkpoints = await store.checkpoints.list(id);
    return {
      id,
      createdAt,
      access: await store.access.read(id),
      visitors: await store.access.visitors(id),
      copy: await store.copyOf(id),
      checkpoints,
      kept: await Promise.all(checkpoints.map((checkpoint) => store.checkpoints.read(id, checkpoint.id))),
    };
  });
  return Promise.all(worlds);
}

test('a backup moves everything to SQLite and back', async () => {
  const { store, id } = await storeWithWorld();
  await store.addSnapshot(snapshotAt(0), 'Мир');
  const claim = await forceClaim(store, id);
  await play(claim, 1, [1], ...Array.from({ length: 210 }, (_, n) => n + 2));
  await store.checkpoints.keep(id, 'Start');
  await store.access.update(id, { frozen: true });
  await store.access.noteVisitors(id, [['p', 'Ada']]);
  await store.access.setRemoved(id, 'p', true);

  let last = store;
  for (const location of [sqliteLocation(), await testLocation()]) {
    await quietly(await backedUp(last), location);
    last = await testStore(location);
    expect(await everythingIn(last)).toEqual(await everythingIn(store));
  }
  expect(await last.claim(id, { holder: 'next', force: false })).not.toBeNull();
});

test('a backup during edits and saves has both of two worlds at one moment', async () => {
  const { location, store, id } = await storeWithWorld();
  const claims = [
    await forceClaim(store, id),
    await forceClaim(store, (await store.addSnapshot(snapshotAt(0))).id),
  ];
  const reader = await testStore(location);
  let done = false;
  const writing = (async () => {
    for (let seq = 1; !done; seq += 2) {
      for (const claim of claims) await play(claim, seq, [seq], seq + 1);
      await sleep(5);
    }
  })();
  for (let round = 0; round < 2; round++) {
    const latest = [];
    for await (const world of readBackup(await backedUp(reader))) {
      const { snapshot, log } = copyFrom(world)!;
      expect(log).toEqual(log.map((_, index) => entryAt(snapshot.seq + 1 + index)));
      latest.push(snapshot.seq + log.length);
    }
    expect([0, 1, 2]).toContain(latest[0] - latest[1]);
  }
  done = true;
  await writing;
});

test('a world that exists stops a restore, unless it is skipped or replaced', async () => {
  const { location, store, id } = await storeWithWorld();
  const gone = await store.addSnapshot(snapshotAt(0), 'Gone');
  const claim = await forceClaim(store, id);
  await play(claim, 1);
  const file = await backedUp(store);
  await store.remove(gone.id);
  await play(claim, 2);
  const edit = await store.access.replaceLink(id, 'edit');

  await expect(quietly(file, location)).rejects.toThrow(/Nothing was restored.*"Pond".*--replace/);
  expect(await store.count()).toBe(1);
  await quietly(file, { ...location, skipExisting: true });
  expect([await store.count(), await framesOf(store, id)]).toEqual([2, [[0], 1, 2]]);

  await quietly(file, { ...location, world: 'Pond', replace: true });
  await expect(play(claim, 3)).rejects.toThrow(LostWorld);
  expect(await framesOf(store, id)).toEqual([[0], 1]);
  expect((await store.access.read(id)).links.edit).toBe(edit);
  expect([await store.checkpoints.list(id), await store.checkpoints.list(gone.id)]).toMatchObject([[{}], []]);
});

test('the writer of a world that was deleted and then restored stays fenced', async () => {
  const { location, store, id } = await storeWithWorld();
  const file = await backedUp(store);
  const old = await forceClaim(store, id);
  await store.remove(id);
  await quietly(file, location);
  await forceClaim(store, id);
  await expect(play(old, 1)).rejects.toThrow(LostWorld);
});

test('a damaged world is backed up as it is, with a warning, and replaces nothing', async () => {
  const { location, store, id } = await storeWithWorld();
  const warnings = catchWarnings();
  const corrupted = await corrupt(store, 'snapshots', 'seq = 0');
  const file = await backedUp(store);
  expect(warnings()).toContain(`World ${id} has a damaged record in its snapshots`);
  await store.overwrite(id, { snapshot: snapshotAt(5), log: [] });
  await expect(quietly(file, { ...location, replace: true })).rejects.toThrow(
    /was damaged when it was backed up/,
  );

  const moved = sqliteLocation();
  await quietly(await backedUp(store), moved);
  const [{ body }] = await query<{ body: ArrayBuffer }>(await testStore(moved), 'select body from damaged');
  expect([Buffer.from(body)]).toEqual(corrupted);
});

test('a world that lacks its last edit is as damaged after a backup and a restore', async () => {
  const { store, id } = await storeWithWorld();
  catchWarnings();
  await play(await forceClaim(store, id), 1, 2);
  await query(store, 'delete from log where seq = 2');
  const moved = sqliteLocation();
  await quietly(await backedUp(store), moved);
  await expect((await testStore(moved)).copyOf(id)).rejects.toThrow(/its last stored edit is missing/);
});

test('a backup clears what killed backups left, and nothing else', async () => {
  const { store } = await storeWithWorld();
  const folder = sqliteLocation().data;
  const [dead, alive, id] = [spawnSync(process.execPath, ['--version']).pid, process.pid, 'ab'.repeat(8)];
  const leave = (name: string, hoursAgo = 0, start = 'Spillway backup 1\n') => {
    const time = new Date(Date.now() - hoursAgo * 3_600_000);
    writeFileSync(join(folder, name), start);
    utimesSync(join(folder, name), time, time);
    return name;
  };
  leave(`today.${dead}-${id}.partial`);
  leave(`today.${id}.partial`, 0, '');
  leave(`yesterday.${alive}-${id}.partial`, 24);
  const kept = [
    leave(`today.${alive}-${id}.partial`),
    leave(`from-a-container.${dead}-${id}.partial`),
    leave(`film.${id}.partial`, 24, 'Not ours'),
    leave('yesterday', 24),
  ];
  await backUp(store.database, join(folder, 'today'));
  expect(readdirSync(folder).sort()).toEqual([...kept, 'today'].sort());
});

test('a file that is cut, damaged, newer or something else restores nothing', async () => {
  const { store } = await storeWithWorld();
  await store.addSnapshot(snapshotAt(0));
  const file = await backedUp(store);
  const good = readFileSync(file);
  const withByte = (at: number, byte: number) => Buffer.from(good).fill(byte, at, at + 1);
  const data = join(sqliteLocation().data, 'data');
  for (const [bytes, reason] of [
    [good.subarray(0, -1), /cut short/],
    [good.subarray(0, good.lastIndexOf('format') - 12), /cut short/],
    [withByte(good.length - 200, good[good.length - 200] ^ 1), /damaged/],
    [withByte('Spillway backup '.length, 50), /newer version/],
    [Buffer.from(''), /not a file of "spillway backup"/],
  ] as const) {
    writeFileSync(file, bytes);
    await expect(quietly(file, { data })).rejects.toThrow(reason);
  }
  expect(existsSync(data)).toBe(false);
});

test('a backup is private, replaces only a backup, and leaves the old one if it fails', async () => {
  const { store } = await storeWithWorld();
  const folder = sqliteLocation().data;
  const [file, notes] = [join(folder, 'worlds.backup'), join(folder, 'notes')];
  writeFileSync(notes, 'mine');
  await expect(backUp(store.database, notes)).rejects.toThrow(/exists and is no backup/);
  await expect(backUp(store.database, join(folder, 'no', 'file'))).rejects.toThrow(/no such file/);
  for (let round = 0; round < 2; round++) await backUp(store.database, file);
  const bytes = readFileSync(file);
  await query(store, 'drop table damaged');
  await expect(backUp(store.database, file)).rejects.toThrow(/damaged/);
  expect([readFileSync(file), statSync(file).mode & 0o777]).toEqual([bytes, 0o600]);
  expect([readdirSync(folder), readFileSync(notes, 'utf8')]).toEqual([['notes', 'worlds.backup'], 'mine']);
});
