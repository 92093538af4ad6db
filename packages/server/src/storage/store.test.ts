import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pack } from '@spillway/shared/packing';
import { add, scene } from '@spillway/shared/testing/scenes';
import Database from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../testing/fixtures';
import { DATABASE_FILE } from './database';
import { Store } from './store';

async function storeWithWorld() {
  const folder = temporaryFolder();
  const store = await Store.open(folder);
  onTestFinished(() => store.close());
  const secret = await store.add(scene([16, 16, 16]));
  return { folder, store, secret, id: (await store.find(secret))! };
}

function tamper(folder: string, sql: string) {
  const database = new Database(join(folder, DATABASE_FILE));
  database.exec(sql);
  database.close();
}

const entry = (seq: number) => ({
  seq,
  tick: 2 * seq,
  edits: [{ player: 'p', sender: 's', stroke: 1, counter: seq, command: add([1, 2, 3]) }],
});

test('a secret is 128 bits, and each world has its own', async () => {
  const { store, secret } = await storeWithWorld();
  expect(secret).toMatch(/^[0-9a-f]{32}$/);
  expect(await store.add(scene([16, 16, 16]))).not.toBe(secret);
});

test('the log comes back in order, until a snapshot takes its place', async () => {
  const { store, id } = await storeWithWorld();
  const { journal } = await store.load(id);
  for (const seq of [9, 10, 100]) await journal.append(entry(seq));
  const loaded = await store.load(id);
  expect(loaded.log).toEqual([9, 10, 100].map(entry));
  await loaded.journal.save({ ...loaded.snapshot, seq: 100 });
  expect(await store.load(id)).toMatchObject({ epoch: 3, log: [], snapshot: { seq: 100 } });
});

test('once a world is loaded again, its earlier writer is refused', async () => {
  const { store, id } = await storeWithWorld();
  const [old, current] = [await store.load(id), await store.load(id)];
  await current.journal.append(entry(1));
  await expect(old.journal.append(entry(2))).rejects.toThrow(/another server/);
  await expect(old.journal.save(old.snapshot)).rejects.toThrow(/another server/);
  expect((await store.load(id)).log).toEqual([entry(1)]);
});

test('a world in a later format asks for an upgrade', async () => {
  const { folder, store, id } = await storeWithWorld();
  const body = Buffer.from(pack({ format: 99, rules: 1, content: null })).toString('hex');
  tamper(folder, `update snapshots set body = x'${body}'`);
  await expect(store.load(id)).rejects.toThrow(/format 99, which needs a newer version/);
});

test('a folder with a later migration asks for an upgrade', async () => {
  const { folder } = await storeWithWorld();
  tamper(folder, `insert into kysely_migration values ('999-future', '2999-01-01T00:00:00.000Z')`);
  await expect(Store.open(folder)).rejects.toThrow(/a newer version of Spillway has used this folder/);
});

test('a file that is no database is refused with the reason', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, DATABASE_FILE), 'x'.repeat(1000));
  await expect(Store.open(folder)).rejects.toThrow(/Cannot keep worlds in .*not a database/);
});
