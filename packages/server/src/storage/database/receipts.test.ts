import { cpSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { restore } from '../../cli/commands/backup';
import {
  catchWarnings,
  forceClaim,
  framesOf,
  play,
  snapshotAt,
  sqliteLocation,
  testStore,
} from '../../testing/stores';
import { backUp } from '../backup/backup';
import { BEFORE_THE_DAMAGE } from '../claim';
import type { Store } from '../store';
import { RECEIPTS_FOLDER } from './receipts';
import { DATABASE_FILE } from './sqlite';

/** A folder as a kill leaves it: two worlds are in the database's file, and what `work` did is only in its -wal. */
async function killedAfter(work: (store: Store, id: string) => Promise<unknown>) {
  const [live, location] = [sqliteLocation(), sqliteLocation()];
  const store = await testStore(live);
  const [{ id }, other] = [
    await store.addSnapshot(snapshotAt(0), 'Pond'),
    await store.addSnapshot(snapshotAt(0)),
  ];
  await store.database.shrink();
  await work(store, id);
  cpSync(live.data, location.data, { recursive: true });
  const wal = join(location.data, `${DATABASE_FILE}-wal`);
  const receipt = join(location.data, RECEIPTS_FOLDER, `${id}.receipt`);
  return { location, id, otherId: other.id, wal, receipt, liveStore: store, warnings: catchWarnings() };
}

const sixEdits = async (store: Store, id: string) => play(await forceClaim(store, id), 1, 2, 3, 4, 5, 6);

function flipBit(file: string, position: number): void {
  const bytes = readFileSync(file);
  bytes[position] ^= 1;
  writeFileSync(file, bytes);
}

test('a kill alone loses nothing, and raises no alarm', async () => {
  const { location, id, warnings } = await killedAfter(sixEdits);
  expect([await framesOf(await testStore(location), id), warnings()]).toEqual([[[0], 1, 2, 3, 4, 5, 6], '']);
});

test.each([
  ['a flipped bit', (wal: string) => flipBit(wal, statSync(wal).size >> 1)],
  ['its last byte cut off', (wal: string) => truncateSync(wal, statSync(wal).size - 1)],
  ['nothing left', (wal: string) => rmSync(wal)],
])('a -wal with %s is reported at once, and the world waits for a restore', async (_, damage) => {
  const { location, id, otherId, wal, warnings } = await killedAfter(sixEdits);
  damage(wal);
  const store = await testStore(location);
  expect(warnings()).toContain(`World ${id} ("Pond") will not open, because the database has lost its last`);
  const refusal = await forceClaim(store, id).catch((error: Error) => error.message);
  const [offered] = await store.checkpoints.list(id);
  const copy = (await store.checkpoints.read(id, offered.id))!;
  const lost = 6 - copy.log.length;
  expect(refusal).toContain(`has lost its last ${lost === 1 ? 'change' : `${lost} changes`}.`);
  expect([offered.name, await framesOf(store, otherId)]).toEqual([BEFORE_THE_DAMAGE, [[0]]]);

  await store.overwrite(id, copy);
  await play(await forceClaim(store, id), 7);
  const before = warnings();
  expect([(await framesOf(await testStore(location), id)).at(-1), warnings()]).toEqual([7, before]);
});

test.each<[string, (store: Store, id: string) => Promise<unknown>]>([
  ['restore', async (store, id) => (await forceClaim(store, id)).replace(snapshotAt(5))],
  ['named checkpoint', (store, id) => store.checkpoints.keep(id, 'Dam')],
  ['replacement of a link', (store, id) => store.access.replaceLink(id, 'edit')],
  ['removal of a player', (store, id) => store.access.setRemoved(id, 'p', true)],
])('a lost %s is noticed, and later changes do not hide it', async (_, work) => {
  const { location, id, wal } = await killedAfter(work);
  rmSync(wal);
  const store = await testStore(location);
  for (const name of ['Lake', 'Sea']) await store.access.update(id, { name });
  await expect(store.copyOf(id)).rejects.toThrow(/has lost its last change\./);
});

test('a world that is lost whole is reported until a backup brings it back, and a deleted one never is', async () => {
  const { location, wal, otherId, liveStore, warnings } = await killedAfter(async (store) =>
    sixEdits(store, (await store.addSnapshot(snapshotAt(0))).id),
  );
  const backup = join(location.data, 'worlds.backup');
  await backUp(liveStore.database, backup);
  rmSync(wal);
  await restore(backup, { ...location, skipExisting: true }, () => undefined);
  const reported = warnings();
  expect(reported).toMatch(/^spillway: The database has lost a whole world.*\.receipt to forget it\.$/);

  await (await testStore(location)).remove(otherId);
  const store = await testStore(location);
  expect(await framesOf(store, (await store.list())[1].id)).toHaveLength(7);
  expect(warnings()).toBe(reported);
});

test.each([
  ['deleted by the host', (receipt: string) => rmSync(receipt)],
  ['damaged', (receipt: string) => flipBit(receipt, 3)],
  ['empty', (receipt: string) => truncateSync(receipt)],
])('a receipt that is %s keeps no world shut', async (_, change) => {
  const { location, id, wal, receipt, warnings } = await killedAfter(sixEdits);
  rmSync(wal);
  change(receipt);
  const store = await testStore(location);
  await play(await forceClaim(store, id), 1);
  expect([await framesOf(store, id), warnings()]).toEqual([[[0], 1], '']);
});
