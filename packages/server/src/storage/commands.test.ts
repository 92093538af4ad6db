/** The commands that work beside a running server. They are here so that they run on both databases. */
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../index';
import { spillwayWith } from '../testing/command-line';
import { linkAt, SMALL_WORLD, testPlayer, until } from '../testing/fixtures';
import { catchWarnings, corrupt, forceClaim, play, storeWithWorld, testLocation } from '../testing/stores';
import type { DatabaseLocation } from './database/database';

function commandsFor({ data, database = '' }: DatabaseLocation) {
  return (...args: string[]) =>
    spillwayWith({ SPILLWAY_DATA: data, SPILLWAY_DATABASE: database }, ...args).finished;
}

const block = (x: number) =>
  ({ tool: 'add', shape: { sphere: [x, 4, 4], radius: 1 }, color: '#c33' }) as const;

test('a restore beside a running server takes its players back to the backup, and they play on', async () => {
  const location = await testLocation();
  const [run, file] = [commandsFor(location), join(location.data, 'worlds.backup')];
  catchWarnings();
  const server = await startServer({ port: 0, threads: 0, ...location });
  onTestFinished(() => server.close());
  const player = await testPlayer(await server.createWorld(SMALL_WORLD));
  await player.edit(block(2));
  expect(await run('backup', file)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/Wrote 1 world/),
  });
  await player.edit(block(7));
  expect(await run('restore', file, '--replace')).toMatchObject({ code: 0 });
  await until(() => player.world.voxel(7, 4, 4) === null);
  await player.edit(block(12));
  expect([2, 7, 12].map((x) => player.world.voxel(x, 4, 4))).toEqual(['#cc3333', null, '#cc3333']);
});

test('links recovers a lost link and replaces one, and list shows them only when asked', async () => {
  const { location, store, id, links } = await storeWithWorld();
  const run = commandsFor(location);
  await store.noteOrigin('https://example.org/sandbox');
  await store.access.update(id, { name: 'Po\x1b[2Jnd' });
  const at = (secret: string) => linkAt('https://example.org/sandbox', `http://any/#${secret}`);
  const { stdout } = await run('links', id, '--replace', 'edit');
  const { edit } = (await store.access.read(id)).links;
  expect(edit).not.toBe(links.edit);
  expect(stdout).toBe(`owner  ${at(links.owner)}\nedit   ${at(edit)}\nview   ${at(links.view)}\n`);

  const [plain, json] = await Promise.all([run('list'), run('list', '--json', '--links')]);
  expect(plain.stdout).toMatch(new RegExp(`^${id}  saved [-\\d]+ [:\\d]+ UTC  idle  Po\\\\x1b\\[2Jnd\n$`));
  expect(JSON.parse(json.stdout)).toMatchObject([{ id, name: 'Po\x1b[2Jnd', links: { edit: at(edit) } }]);
});

test('checkpoints brings back a world that no longer opens', async () => {
  const { location, store, id } = await storeWithWorld();
  const run = commandsFor(location);
  await play(await forceClaim(store, id), 1, [1]);
  await corrupt(store, 'snapshots', 'seq >= 0');
  const [checkpoint] = (await run('checkpoints', 'Pond')).stdout.split(' ');
  expect(await run('checkpoints', 'Pond', '--restore', checkpoint)).toMatchObject({ code: 0 });
  expect((await store.copyOf(id)).snapshot.seq).toBe(1);
});

test('delete names the world first, and deletes it only with --yes', async () => {
  const { location, store } = await storeWithWorld();
  const run = commandsFor(location);
  expect(await run('delete', 'Pond')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/"Pond".*Add --yes/),
  });
  expect(await store.count()).toBe(1);
  expect(await run('delete', 'Pond', '--yes')).toMatchObject({ code: 0 });
  expect(await store.count()).toBe(0);
});
