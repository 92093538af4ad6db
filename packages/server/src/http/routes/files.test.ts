import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { readWorldFile } from '@spillway/shared/formats/spillway/world-file';
import { LIMITS } from '@spillway/shared/limits';
import type { NewWorld } from '@spillway/shared/routes';
import { hashOf } from '@spillway/shared/world/world';
import { expect, onTestFinished, test } from 'vitest';
import { blockVox, rampPng } from '../../testing/files';
import { SMALL_WORLD, testPlayer, testServer } from '../../testing/fixtures';
import { askerAt, outcomeOf, testApi } from '../../testing/test-api';

function importing(options: object | string): string {
  return `POST /import?options=${encodeURIComponent(typeof options === 'string' ? options : JSON.stringify(options))}`;
}

/** An import whose body the test sends, or does not. */
function openUpload(url: string, length: number) {
  const headers = { 'Content-Length': length };
  const upload = request(`${url}/api/import?options={"file":"a"}`, { method: 'POST', headers });
  onTestFinished(() => void upload.on('error', () => undefined).destroy());
  upload.flushHeaders();
  const status = new Promise((resolve) =>
    upload.on('response', (answer: IncomingMessage) => resolve(answer.statusCode)),
  );
  return { upload, status };
}

test('while a large model is imported, a player edits on and another joins', async () => {
  const server = await testServer();
  const link = await server.createWorld(SMALL_WORLD);
  const ada = await testPlayer(link);
  const events: string[] = [];
  const answer = askerAt(server.url)<NewWorld>(importing({ file: 'Глыба.VOX' }), {
    body: blockVox(100, 100, 80),
  }).finally(() => events.push('imported'));
  await testPlayer(link, 'Bob');
  await ada.edit({ tool: 'add', shape: { sphere: [4, 4, 4], radius: 2 }, color: '#c33' });
  events.push('played');
  const { world } = await testPlayer(`${server.url}/#${(await answer).body.links.view}`);
  expect(events).toEqual(['played', 'imported']);
  expect([world.voxel(60, 79, 60) !== null, world.voxel(60, 80, 60)]).toEqual([true, null]);
});

test("stalled uploads, even of the largest files, hold up nobody's import or new world", async () => {
  const { url, http, ask } = await testApi();
  const file = rampPng();
  const stalled = [];
  for (const length of [file.length, LIMITS.fileBytes, LIMITS.fileBytes, LIMITS.fileBytes]) {
    stalled.push(openUpload(url, length));
    stalled.at(-1)!.upload.write(file.subarray(0, 20));
    await once(http, 'request');
  }
  expect((await ask(importing({ file: 'a.png', size: 16 }), { body: file })).status).toBe(200);
  expect((await ask('POST /worlds', { body: { terrain: 'empty' } })).status).toBe(200);
  stalled[0].upload.end(file.subarray(20));
  expect(await stalled[0].status).toBe(200);
});

test.each([
  ['no host key', { hostKey: 'sesame' }, 1000, 401],
  ['no room for a world', { maxWorlds: 0 }, 1000, 403],
  ['too great a length', {}, LIMITS.fileBytes + 1, 413],
])('an import with %s is refused before any of the body comes', async (_, options, length, status) => {
  expect(await openUpload((await testApi(options)).url, length).status).toBe(status);
});

test('a bad import is told why, and a good one takes its options', async () => {
  const { store, ask } = await testApi();
  for (const [options, body, reason] of [
    ['{', rampPng(), /not JSON/],
    [{}, rampPng(), /file/],
    [{ file: 'a.png', size: 5000 }, rampPng(), /size/],
    [{ file: 'a.png', colour: 'red' }, rampPng(), /colour/],
    [{ file: 'a.png' }, rampPng().subarray(0, 80), /^a.png: This PNG is damaged or cut short/],
  ] as const) {
    expect(outcomeOf(await ask(importing(options), { body }))).toEqual([400, expect.stringMatching(reason)]);
  }
  const options = { file: 'a.png', name: 'Coast', crop: [0, 0, 40, 20], size: 40, relief: 20, seaLevel: 9 };
  const made = await ask<NewWorld>(importing(options), { body: rampPng() });
  expect((await store.copyOf(made.body.id)).snapshot.image.header).toMatchObject({
    charter: { name: 'Coast', size: [40, 64, 20] },
    settings: { edges: 'sea' },
  });
  expect(await store.count()).toBe(1);
});

test('an export holds the water as the open room has it, which no stored edit does', async () => {
  const { ask, addWorld, linkOf } = await testApi();
  const secret = (await addWorld()).links.edit;
  const ada = await testPlayer(linkOf(secret));
  await ada.configure({ speed: 0 });
  await ada.edit({ tool: 'flood', shape: { sphere: [4, 4, 4], radius: 3 } });
  await ada.step(10);
  const { body } = await ask<Uint8Array>('POST /world/export', { secret, body: { format: 'spillway' } });
  expect(hashOf(readWorldFile(body))).toBe(parseInt(ada.world.hash(), 16));
});

test.each([
  ['vox', 'VOX ', 'application/octet-stream'],
  ['glb', 'glTF', 'model/gltf-binary'],
  ['png', '\x89PNG', 'image/png'],
])('a stored world goes out as %s, and an empty one is refused', async (format, signature, mediaType) => {
  const { ask, addWorld } = await testApi();
  const exported = async (terrain: string) =>
    ask<Uint8Array>('POST /world/export', {
      secret: (await addWorld({ terrain })).links.edit,
      body: { format },
    });
  const { body, headers } = await exported('sandbox');
  expect([Buffer.from(body).toString('latin1', 0, 4), headers.get('Content-Type')]).toEqual([
    signature,
    mediaType,
  ]);
  expect(outcomeOf(await exported('empty'))).toEqual([400, expect.stringMatching(/nothing to export/)]);
});

test("an export needs a format that exists, and one link's many exports leave another's alone", async () => {
  const { ask, addWorld } = await testApi();
  const { links } = await addWorld();
  const exported = (secret: string, format = 'spillway') =>
    ask('POST /world/export', { secret, body: { format } });
  expect(outcomeOf(await exported(links.edit, 'obj'))).toEqual([400, expect.stringMatching(/format.*vox/)]);
  for (let i = 0; i < LIMITS.rates.readsByLink.burst; i++)
    expect((await exported(links.edit)).status).toBe(200);
  expect([(await exported(links.edit)).status, (await exported(links.owner)).status]).toEqual([429, 200]);
});
