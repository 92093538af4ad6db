import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { readWorldFile } from '@spillway/shared/formats/world-file';
import { LIMITS } from '@spillway/shared/limits';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { hashOf } from '@spillway/shared/world/world';
import { expect, onTestFinished, test } from 'vitest';
import { Directory } from '../rooms/directory';
import { Store } from '../storage/store';
import { blockVox, IN_PROCESS, rampPng } from '../testing/files';
import { SMALL_WORLD, temporaryFolder, testPlayer, testServer } from '../testing/fixtures';
import { createApp } from './app';

function importing(secret: string, options: object | string, body: Uint8Array): [string, RequestInit] {
  const query = encodeURIComponent(typeof options === 'string' ? options : JSON.stringify(options));
  return [
    `/api/import?options=${query}`,
    { method: 'POST', headers: { Authorization: `Bearer ${secret}` }, body },
  ];
}

function exporting(secret: string, format: string): [string, RequestInit] {
  return ['/api/export', { method: 'POST', body: JSON.stringify({ secret, format }) }];
}

async function realServer() {
  const server = await testServer();
  const link = await server.createWorld(SMALL_WORLD);
  const send = ([path, init]: [string, RequestInit]) => fetch(server.url + path, init);
  return { url: server.url, link, secret: new URL(link).hash.slice(1), send };
}

/** The routes with no socket and no thread. */
async function routes() {
  const folder = temporaryFolder();
  const store = await Store.open(folder);
  onTestFinished(() => store.close());
  const secret = await store.add(generateWorld(SMALL_WORLD));
  const app = createApp(store, new Directory(store), IN_PROCESS, folder);
  const send = async (args: [string, RequestInit]) => app.request(...args);
  const ask = async (args: [string, RequestInit]) => {
    const response = await send(args);
    return { status: response.status, ...((await response.json()) as { secret?: string }) };
  };
  return { store, secret, send, ask };
}

test('while a large model is imported, a player edits on and another joins', async () => {
  const { url, link, secret, send } = await realServer();
  const ada = await testPlayer(link);
  const events: string[] = [];
  const answer = send(importing(secret, { file: 'Глыба.VOX' }, blockVox(100, 100, 80))).then((response) => {
    events.push('imported');
    return response.json() as Promise<{ secret: string }>;
  });
  await testPlayer(link, 'Bob');
  await ada.edit({ tool: 'add', shape: { sphere: [4, 4, 4], radius: 2 }, color: '#c33' });
  events.push('played');
  const { world } = await testPlayer(`${url}/#${(await answer).secret}`);
  expect(events).toEqual(['played', 'imported']);
  expect([world.voxel(60, 79, 60) !== null, world.voxel(60, 80, 60)]).toEqual([true, null]);
});

test('an export holds the water as the open room has it, which no stored edit does', async () => {
  const { link, secret, send } = await realServer();
  const ada = await testPlayer(link);
  await ada.configure({ speed: 0 });
  await ada.edit({ tool: 'flood', shape: { sphere: [4, 4, 4], radius: 3 } });
  await ada.step(10);
  const world = readWorldFile(
    new Uint8Array(await (await send(exporting(secret, 'spillway'))).arrayBuffer()),
  );
  expect(hashOf(world)).toBe(parseInt(ada.world.hash(), 16));
});

test.each([
  ['a wrong secret', () => 'wrong', 1000, 404],
  ['too great a length', (secret: string) => secret, LIMITS.fileBytes + 1, 413],
])('an import with %s is refused before any of the body comes', async (_, secretOf, length, status) => {
  const { url, secret } = await realServer();
  const headers = { Authorization: `Bearer ${secretOf(secret)}`, 'Content-Length': length };
  const upload = request(`${url}/api/import?options={"file":"a"}`, { method: 'POST', headers });
  upload.flushHeaders();
  const [response] = (await once(upload, 'response')) as [IncomingMessage];
  upload.destroy();
  expect(response.statusCode).toBe(status);
});

test('a bad import is told why and does not use up the turn, and a good one does', async () => {
  const { store, secret, ask } = await routes();
  for (const [options, body, reason] of [
    ['{', rampPng(), /not JSON/],
    [{}, rampPng(), /file/],
    [{ file: 'a.png', size: 5000 }, rampPng(), /size/],
    [{ file: 'a.png', colour: 'red' }, rampPng(), /colour/],
    [{ file: 'a.png' }, rampPng().subarray(0, 80), /^a.png: This PNG is damaged or cut short/],
  ] as const) {
    expect(await ask(importing(secret, options, body))).toEqual({
      status: 400,
      error: expect.stringMatching(reason),
    });
  }
  const options = { file: 'a.png', name: 'Coast', crop: [0, 0, 40, 20], size: 40, relief: 20, seaLevel: 9 };
  const made = await ask(importing(secret, options, rampPng()));
  const { snapshot } = await store.copyOf((await store.find(made.secret!))!);
  expect(snapshot.image.header).toMatchObject({
    charter: { name: 'Coast', size: [40, 64, 20] },
    settings: { edges: 'sea' },
  });
  expect((await ask(importing(secret, options, rampPng()))).status).toBe(429);
  expect(await store.count()).toBe(2);
});

test.each([
  ['vox', 'VOX ', 'application/octet-stream'],
  ['glb', 'glTF', 'model/gltf-binary'],
  ['png', '\x89PNG', 'image/png'],
])('a stored world goes out as %s, and an empty one is refused', async (format, signature, mediaType) => {
  const { store, secret, send, ask } = await routes();
  const response = await send(
    exporting(await store.add(generateWorld({ ...SMALL_WORLD, terrain: 'sandbox' })), format),
  );
  const start = Buffer.from(await response.arrayBuffer()).toString('latin1', 0, 4);
  expect([start, response.headers.get('Content-Type')]).toEqual([signature, mediaType]);
  expect(await ask(exporting(secret, format))).toEqual({
    status: 400,
    error: expect.stringMatching(/nothing to export/),
  });
});

test('an export needs a secret and a format that exist', async () => {
  const { secret, ask } = await routes();
  expect((await ask(exporting('wrong', 'vox'))).status).toBe(404);
  expect(await ask(exporting(secret, 'obj'))).toEqual({
    status: 400,
    error: expect.stringMatching(/format.*vox/),
  });
});
