/** Real servers and commands on a disk that is really full, or read-only. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseLink } from '@spillway/shared/sync/replica/connection';
import { expect, test } from 'vitest';
import { RESERVE_FILE } from '../../packages/server/src/storage/database/reserve';
import { Store } from '../../packages/server/src/storage/store';
import { serveFolder, spillway, untilServing } from '../../packages/server/src/testing/command-line';
import { testPlayer, until } from '../../packages/server/src/testing/fixtures';
import { requestSeat } from '../../packages/server/src/testing/raw-client';
import { framesOf, snapshotAt, testStore } from '../../packages/server/src/testing/stores';
import { smallDisk } from './small-disk';

const block = (x: number) =>
  ({ tool: 'add', shape: { sphere: [x, 4, 4], radius: 0 }, color: '#c33' }) as const;

/** Stores a world of each size, and returns their ids. */
async function addWorlds(data: string, ...bytes: number[]): Promise<string[]> {
  const store = await Store.open(data);
  const ids = [];
  for (const size of bytes) ids.push((await store.addSnapshot(snapshotAt(0, size))).id);
  await store.close();
  return ids;
}

async function healthOf(link: string) {
  const response = await fetch(`${parseLink(link).base}/health`);
  return [response.status, (await response.json()).status];
}

test('health reports a full disk, and edits and health recover when space is freed', async () => {
  const disk = smallDisk(16);
  await addWorlds(disk.data, 0);
  const { links, output } = await serveFolder(disk.data);
  const player = await testPlayer(links[0]);
  await player.edit(block(1));
  disk.fill();
  await expect(player.edit(block(2))).rejects.toThrow(/disk is full/);
  expect(await healthOf(links[0])).toEqual([503, 'disk full']);
  await until(() => output.stderr.includes("The database's disk is full"));
  disk.freeSpace();
  await player.edit(block(3));
  expect(await healthOf(links[0])).toEqual([200, 'ok']);
});

test.each(['SIGTERM', 'SIGKILL'] as const)('after %s a server starts with no byte free', async (signal) => {
  const disk = smallDisk(16);
  await addWorlds(disk.data, 0);
  const first = await serveFolder(disk.data);
  const player = await testPlayer(first.links[0]);
  await player.edit(block(1));
  first.child.kill(signal);
  await first.finished;
  disk.fill();
  await untilServing(spillway('--data', disk.data, '--port', new URL(first.links[0]).port));
  await player.edit(block(2));
  expect([1, 2].map((x) => player.world.voxel(x, 4, 4))).toEqual(['#cc3333', '#cc3333']);
});

test('players wait for a server that has restarted with no space to open their world', async () => {
  const disk = smallDisk(16);
  await addWorlds(disk.data, 0);
  const first = await serveFolder(disk.data);
  const [link] = first.links;
  const player = await testPlayer(link);
  first.child.kill('SIGTERM');
  await first.finished;
  rmSync(join(disk.data, RESERVE_FILE));
  // This is just enough for SQLite's -shm file, which reading needs.
  disk.fill(32 * 1024);

  const { output } = await untilServing(spillway('--data', disk.data, '--port', new URL(link).port));
  await until(() => output.stderr.includes('The disk is full'));
  const metrics = async () => (await fetch(`${parseLink(link).base}/metrics`)).text();
  await until(async () => (await metrics()).includes('route="/api/join"'));
  const seat = await requestSeat(link);
  expect([seat.status, (await seat.json()).error]).toEqual([503, expect.stringMatching(/disk is full/)]);
  disk.freeSpace();
  await player.edit(block(1));
});

test.each([1_000_000, 0])('deleting a world with %i bytes free gives its space back', async (leftBytes) => {
  const disk = smallDisk(48);
  // The world that stays comes last in the file, so all of its pages have to move.
  const [deleted, kept] = await addWorlds(disk.data, 10_000_000, 8_000_000);
  const { links } = await serveFolder(disk.data);
  disk.fill(leftBytes);
  const command = await spillway('delete', deleted, '--yes', '--data', disk.data).finished;
  expect(command).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Deleted [^\n]*\n$/) });
  expect(disk.freeBytes()).toBeGreaterThan(leftBytes + 9_900_000);
  expect(await healthOf(links[0])).toEqual([200, 'ok']);
  expect(await framesOf(await testStore(disk), kept)).toEqual([[0]]);
});

test('a deletion frees space even when the database has no space to merge its write-ahead log', async () => {
  const disk = smallDisk(48);
  const [deleted] = await addWorlds(disk.data, 10_000_000);
  const store = await testStore(disk);
  const kept = await store.addSnapshot(snapshotAt(0, 3_500_000));
  disk.fill();
  await store.remove(deleted);
  expect(disk.freeBytes()).toBeGreaterThan(9_900_000);
  expect(await framesOf(store, kept.id)).toEqual([[0]]);
});

test('a server refuses a read-only disk, with the reason', async () => {
  const disk = smallDisk(16);
  await addWorlds(disk.data, 0);
  const first = await serveFolder(disk.data);
  first.child.kill('SIGKILL');
  await first.finished;
  disk.makeReadOnly();
  expect(await spillway('--port', '0', '--data', disk.data).finished).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^spillway: Cannot keep worlds in .*read-?only/),
  });
});
