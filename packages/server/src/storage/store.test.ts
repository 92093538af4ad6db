import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  entryAt,
  forceClaim,
  play,
  query,
  snapshotAt,
  sqliteLocation,
  storeWithWorld,
  testLocation,
  testStore,
} from '../testing/stores';
import { describeLocation } from './database/database';
import { DATABASE_FILE } from './database/sqlite';
import { encodeRecord } from './records';
import { MissingWorld, Store } from './store';

test('each world has three secrets of 128 bits, and they are listed oldest first', async () => {
  const store = await testStore();
  const added = [];
  for (const name of ['b', "a'); drop table worlds; --", 'Мир 🌊']) {
    added.push(await store.addSnapshot(snapshotAt(0), name));
  }
  const secrets = added.flatMap(({ links }) => Object.values(links));
  expect(new Set(secrets.filter((secret) => /^[0-9a-f]{32}$/.test(secret))).size).toBe(9);
  await forceClaim(store, added[1].id);
  expect(await store.list()).toMatchObject(added.map((world, index) => ({ ...world, isOpen: index === 1 })));
  expect(await store.count()).toBe(3);
});

test('a world comes back as it was stored, under the name of its row', async () => {
  const { store, id } = await storeWithWorld();
  const frames = [9, 10, 100, 2 ** 40];
  await play(await forceClaim(store, id), ...frames);
  await store.access.update(id, { name: 'Lake' });
  const { image, ...rest } = snapshotAt(0);
  const header = { ...image.header, charter: { ...image.header.charter, name: 'Lake' } };
  const expected = { snapshot: { ...rest, image: { ...image, header } }, log: frames.map(entryAt) };
  expect(await store.copyOf(id)).toEqual(expected);
  expect(await forceClaim(store, id)).toMatchObject({ ...expected, epoch: 2 });
});

test('a deleted world leaves no row, and the others stay', async () => {
  const { store, id } = await storeWithWorld();
  const other = await store.addSnapshot(snapshotAt(0));
  await play(await forceClaim(store, id), 1, [1], 2);
  await store.codes.issue(id, 'edit', 5);
  await store.access.noteVisitors(id, [['p', 'Ada']]);
  const owners = async () => {
    const tables = ['links', 'codes', 'visitors', 'snapshots', 'log', 'checkpoints'];
    return query(
      store,
      tables.map((table) => `select '${table}' from ${table} where world_id = '${id}'`).join(' union '),
    );
  };
  expect(await owners()).toHaveLength(6);
  await store.remove(id);
  expect(await owners()).toEqual([]);
  expect(await store.list()).toMatchObject([other]);
  await expect(store.copyOf(id)).rejects.toThrow(MissingWorld);
  await expect(forceClaim(store, id)).rejects.toThrow(MissingWorld);
});

test('many who open an empty database at once all get it', async () => {
  const location = await testLocation();
  const stores = await Promise.all(Array.from({ length: 6 }, () => testStore(location)));
  await Promise.all(stores.map((store) => store.addSnapshot(snapshotAt(0))));
  expect(await stores[0].count()).toBe(6);
});

test('the last origin is remembered', async () => {
  const store = await testStore();
  expect(await store.lastOrigin()).toBeUndefined();
  for (const origin of ['http://a', 'http://b']) await store.noteOrigin(origin);
  expect(await store.lastOrigin()).toBe('http://b');
});

test('a world in a later format asks for an upgrade, and is not taken for damaged', async () => {
  const { store, id } = await storeWithWorld();
  await store.database.write((db) =>
    db.updateTable('snapshots').set('body', encodeRecord(null, 99)).execute(),
  );
  await expect(forceClaim(store, id)).rejects.toThrow(/format 99, which needs a newer version/);
  expect(await query(store, 'select seq from damaged')).toEqual([]);
});

test('a database with a later migration asks for an upgrade', async () => {
  const { store, location } = await storeWithWorld();
  await query(store, `insert into migrations values ('999-future')`);
  await expect(Store.open(location)).rejects.toThrow(/a newer version of Spillway has used it/);
});

test('a file that is no database is refused with the reason', async () => {
  const { data } = sqliteLocation();
  writeFileSync(join(data, DATABASE_FILE), 'x'.repeat(1000));
  await expect(Store.open(data)).rejects.toThrow(/Cannot keep worlds in .*not a database/);
});

test("a database's password is in no message", async () => {
  const { data } = sqliteLocation();
  // A socket in a folder of our own, where no server listens.
  const database = `postgres://ada:hunter2@/worlds?host=${data}`;
  await expect(Store.open(database)).rejects.toThrow(
    /^Cannot keep worlds in the PostgreSQL database \/worlds: no such file or directory\.$/,
  );
  await expect(Store.open({ data, database: 'mysql://ada:hunter2@db/worlds' })).rejects.toThrow(
    /^The database must be a URL such as postgres:\/\/user:password@host\/name\.$/,
  );
  expect(describeLocation({ data, database: 'postgres://ada:p@ss/w@db:5432/worlds?password=x' })).toBe(
    'the PostgreSQL database db:5432/worlds',
  );
});
