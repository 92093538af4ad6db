import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import {
  forceClaim,
  framesOf,
  play,
  query,
  snapshotAt,
  sqliteLocation,
  testStore,
} from '../../testing/stores';
import { Store } from '../store';
import { DATABASE_FILE } from './sqlite';

test('SQLite is past the bug in resetting the write-ahead log, and flushes the drive at each commit', async () => {
  const store = await testStore(sqliteLocation());
  const [{ version }] = await query<{ version: string }>(store, 'select sqlite_version() as version');
  expect(version.localeCompare('3.51.3', 'en', { numeric: true })).toBeGreaterThanOrEqual(0);
  expect(await query(store, 'pragma store.synchronous')).toEqual([{ synchronous: 2 }]);
  expect(await query(store, 'pragma fullfsync')).toEqual([{ fullfsync: 1 }]);
});

test("the driver's package holds a build for each system, and Windows needs no C++ runtime for it", () => {
  const builds = join(
    dirname(createRequire(import.meta.url).resolve('@photostructure/sqlite')),
    '../prebuilds',
  );
  for (const system of ['linux', 'darwin', 'win32']) {
    for (const processor of ['x64', 'arm64']) {
      const folder = join(builds, `${system}-${processor}`);
      const binary = readFileSync(join(folder, readdirSync(folder)[0]), 'latin1');
      expect(/KERNEL32\.dll/.test(binary)).toBe(system === 'win32');
      expect(/(vcruntime|msvcp)\d+\.dll/i.test(binary)).toBe(false);
    }
  }
});

test('closing leaves one whole file, which opens without the rest of the folder', async () => {
  const data = join(sqliteLocation().data, "Ada's wörlds");
  const store = await Store.open(data);
  const { id } = await store.addSnapshot(snapshotAt(0));
  await play(await forceClaim(store, id), 1, 2);
  await store.close();
  // SQLite removes its -wal and -shm files only as it closes the database's own.
  expect(readdirSync(data).filter((name) => name.startsWith(DATABASE_FILE))).toEqual([DATABASE_FILE]);

  const copy = sqliteLocation();
  writeFileSync(join(copy.data, DATABASE_FILE), readFileSync(join(data, DATABASE_FILE)));
  expect(await framesOf(await testStore(copy), id)).toEqual([[0], 1, 2]);
});

test('a database that was cut to nothing is refused, and its write-ahead log is left alone', async () => {
  const { data } = sqliteLocation();
  const file = join(data, DATABASE_FILE);
  await (await Store.open(data)).close();
  truncateSync(file);
  writeFileSync(`${file}-wal`, 'the last edits');
  await expect(Store.open(data)).rejects.toThrow(/spillway.db has been cut to 0 bytes.*spillway restore/);
  expect([statSync(file).size, readFileSync(`${file}-wal`, 'utf8')]).toEqual([0, 'the last edits']);
});

test('a first start that was killed before it wrote anything does not block the next', async () => {
  const location = sqliteLocation();
  for (const name of [DATABASE_FILE, `${DATABASE_FILE}-new`]) writeFileSync(join(location.data, name), '');
  expect(await (await testStore(location)).count()).toBe(0);
});

test('deleting a checkpoint or a world shrinks the files', async () => {
  const location = sqliteLocation();
  const store = await testStore(location);
  const { id } = await store.addSnapshot(snapshotAt(0, 3_000_000));
  const checkpoint = await store.checkpoints.keep(id, 'Large');
  const other = await store.addSnapshot(snapshotAt(0));
  const megabytes = () =>
    Math.floor(
      ['', '-wal'].reduce((sum, end) => sum + statSync(join(location.data, DATABASE_FILE + end)).size, 0) /
        1e6,
    );
  expect(megabytes()).toBeGreaterThanOrEqual(6);
  await store.checkpoints.remove(id, checkpoint.id);
  expect(megabytes()).toBe(3);
  await store.remove(id);
  expect([megabytes(), await framesOf(store, other.id)]).toEqual([0, [[0]]]);
});

test('a server hands back at its start the space that an earlier deletion left taken', async () => {
  const location = sqliteLocation();
  const store = await Store.open(location);
  const { id } = await store.addSnapshot(snapshotAt(0, 2_000_000));
  await query(store, 'delete from worlds');
  store.database.receipts?.remove(id);
  await store.close();
  const size = () => statSync(join(location.data, DATABASE_FILE)).size;
  expect(size()).toBeGreaterThan(2_000_000);
  await (await Store.openToServe(location)).close();
  expect(size()).toBeLessThan(200_000);
});
