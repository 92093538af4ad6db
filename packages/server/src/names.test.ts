import { join } from 'node:path';
import { writeWorldFile } from '@spillway/shared/formats/spillway/world-file';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { BAD_NAMES, REAL_NAMES } from '@spillway/shared/testing/names';
import { expect, test } from 'vitest';
import { createWorld, importWorld } from './index';
import { Store } from './storage/store';
import { spillway } from './testing/command-line';
import { SMALL_WORLD, temporaryFolder, testPlayer } from './testing/fixtures';
import { type Ask, testApi } from './testing/test-api';

const ODD_NAME = '\u202Etwo\nlines';

/** An earlier version stored such names. */
function oddlyNamedWorld() {
  const world = generateWorld(SMALL_WORLD);
  world.spec.name = ODD_NAME;
  return world;
}

test('every route and call that takes a name takes the same ones', async () => {
  const { ask, addWorld, linkOf } = await testApi();
  const { owner: secret } = (await addWorld()).links;
  const file = writeWorldFile(generateWorld(SMALL_WORLD));
  const request = async (route: string, body: Ask['body']) => {
    const { status, body: answer } = await ask(route, { secret, body });
    if (status !== 200) throw new Error(answer.error);
  };
  const entryPoints: Record<string, (name: string) => Promise<unknown>> = {
    'a new world': (name) => request('POST /worlds', { terrain: 'empty', name }),
    'a new name': (name) => request('PATCH /world', { name }),
    'a copy': (name) => request('POST /world/copies', { names: [name] }),
    'a checkpoint': (name) => request('POST /world/checkpoints', { name }),
    createWorld: async (name) => createWorld({ ...SMALL_WORLD, name }),
    importWorld: (name) => importWorld(file, { name }),
    connect: async (name) => (await testPlayer(linkOf(secret), name)).close(),
  };
  for (const [entryPoint, give] of Object.entries(entryPoints)) {
    for (const name of REAL_NAMES) await give(name);
    for (const [what, name, reason] of BAD_NAMES)
      await expect(give(name), `${entryPoint}, with ${what}`).rejects.toThrow(reason);
  }
});

test('the commands find and list a world by its old name, and refuse a bad new one', async () => {
  const data = temporaryFolder();
  const store = await Store.open(data);
  await store.add(oddlyNamedWorld()).finally(() => store.close());
  const file = join(data, 'odd.spillway');
  expect((await spillway('export', ODD_NAME, file, '--data', data).finished).code).toBe(0);
  const runs = await Promise.all([
    spillway('new', 'empty', '--name', 'two\nlines', '--data', data).finished,
    spillway('import', file, '--name', '\u200B', '--data', data).finished,
  ]);
  expect(runs).toMatchObject([
    { code: 1, stderr: expect.stringContaining('no control characters') },
    { code: 1, stderr: expect.stringContaining('empty or invisible') },
  ]);
  const { stdout } = await spillway('list', '--data', data).finished;
  expect(stdout).toMatch(/^\w+ .* \\u202etwo\\x0alines\n$/);
});

test('a world that was stored under a bad name opens, and its file gives a world with a valid one', async () => {
  const world = oddlyNamedWorld();
  const { ask, store, linkOf } = await testApi();
  const { links } = await store.add(world);
  await testPlayer(linkOf(links.edit));
  expect((await ask('GET /world', { secret: links.view })).body).toMatchObject({ name: ODD_NAME });
  expect((await ask('PATCH /world', { secret: links.owner, body: { frozen: true } })).status).toBe(200);
  const imported = await ask('POST /import?options={"file":"odd.spillway"}', { body: writeWorldFile(world) });
  expect(imported.body).toMatchObject({ name: 'two lines' });
});
