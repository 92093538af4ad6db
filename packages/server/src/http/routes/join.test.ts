import { matchMaker } from '@colyseus/core';
import { LIMITS } from '@spillway/shared/limits';
import { expect, test } from 'vitest';
import { connect } from '../../index';
import { SMALL_WORLD, testServer } from '../../testing/fixtures';
import { joinRaw, joinRequest, requestSeat } from '../../testing/raw-client';
import { outcomeOf, testApi } from '../../testing/test-api';

test('a bad request to join is told why, and opens no room', async () => {
  const { ask, addWorld } = await testApi();
  const secret = (await addWorld()).links.edit;
  for (const [changes, status, reason] of [
    [{ protocol: 999, extra: true }, 409, /another version.*Reload/],
    [{ rules: 999 }, 409, /another version/],
    [{ name: ' ' }, 400, /Bad request to join. name/],
    [{ sender: 'x' }, 400, /Bad request to join. sender/],
    [{ role: 'owner' }, 400, /Bad request to join.*role/],
    [{ name: 'x'.repeat(LIMITS.requestBytes) }, 413, /at most 16,384 bytes/],
  ] as const) {
    const answer = await ask('POST /join', { secret, body: joinRequest(changes) });
    expect(outcomeOf(answer)).toEqual([status, expect.stringMatching(reason)]);
  }
  expect(await matchMaker.query()).toEqual([]);
});

test('a script is told why a link does not work', async () => {
  const server = await testServer();
  const link = await server.createWorld(SMALL_WORLD);
  await expect(connect(link.slice(0, -1))).rejects.toThrow(/opens no world/);
  await server.close();
  await expect(connect(link)).rejects.toThrow(/No Spillway server answers/);
});

test('the matchmaking routes of Colyseus make no room, and an unknown route says so', async () => {
  const { url } = await testServer();
  expect((await fetch(`${url}/matchmake/create/world`, { method: 'POST', body: '{}' })).status).toBe(404);
  expect(await (await fetch(`${url}/api/moon`)).json()).toEqual({ error: 'There is no such route.' });
});

test('a full world says so, and gets no second room', async () => {
  const link = await (await testServer({ maxPlayers: 2 })).createWorld(SMALL_WORLD);
  await Promise.all([joinRaw(link), joinRaw(link)]);
  const response = await requestSeat(link);
  expect([response.status, response.headers.get('Retry-After'), await response.text()]).toEqual([
    503,
    '5',
    expect.stringMatching(/full/),
  ]);
  expect(await matchMaker.query()).toHaveLength(1);
});

test('32 pupils behind one address join at once, beside one who has asked too often', async () => {
  const { ask, addWorld, linkOf } = await testApi();
  const secret = (await addWorld()).links.edit;
  const greedy = () => ask('POST /join', { secret, body: joinRequest({ player: 'the-greedy-one' }) });
  for (let i = 0; i < LIMITS.rates.seatsByPlayer.burst; i++) expect((await greedy()).status).toBe(200);
  const refused = await greedy();
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([429, '1']);
  const pupils = await Promise.all(Array.from({ length: 32 }, () => joinRaw(linkOf(secret))));
  expect(new Set(pupils.map(({ room }) => room.roomId)).size).toBe(1);
});
