import { matchMaker } from '@colyseus/core';
import { LIMITS } from '@spillway/shared/limits';
import { expect, test } from 'vitest';
import { connect } from '../index';
import { SMALL_WORLD, testServer } from '../testing/fixtures';
import { requestSeat } from '../testing/raw-client';

async function answerOf(response: Response) {
  return [response.status, ((await response.json()) as { error?: string }).error];
}

test.each<[string, object, number, RegExp]>([
  ['a wrong secret', { secret: '0'.repeat(32) }, 404, /opens no world/],
  ['another protocol', { protocol: 999, extra: true }, 409, /another version.*Reload/],
  ['other rules', { rules: 999 }, 409, /another version/],
  ['no name', { name: ' ' }, 400, /Bad request to join. name/],
  ['a short id', { sender: 'x' }, 400, /Bad request to join. sender/],
  ['a huge body', { name: 'x'.repeat(5000) }, 413, /at most 4096 bytes/],
])('a request to join with %s is refused, and opens no room', async (_, changes, status, reason) => {
  const link = await (await testServer()).createWorld(SMALL_WORLD);
  expect(await answerOf(await requestSeat(link, changes))).toEqual([status, expect.stringMatching(reason)]);
  expect(await matchMaker.query()).toEqual([]);
});

test.each(['', '{', 'null', '[]'])('the body %j is a bad request', async (body) => {
  const { url } = await testServer();
  const response = await fetch(`${url}/api/join`, { method: 'POST', body });
  expect(await answerOf(response)).toEqual([400, expect.stringMatching(/Bad request to join/)]);
});

test('a script is told why a link does not work', async () => {
  const server = await testServer();
  const link = await server.createWorld(SMALL_WORLD);
  await expect(connect(link.slice(0, -1))).rejects.toThrow(/opens no world/);
  await server.close();
  await expect(connect(link)).rejects.toThrow(/No Spillway server answers/);
});

test('the matchmaking routes of Colyseus make no room', async () => {
  const { url } = await testServer();
  expect((await fetch(`${url}/matchmake/create/world`, { method: 'POST', body: '{}' })).status).toBe(404);
});

test('a full world says so, and gets no second room', async () => {
  const link = await (await testServer()).createWorld(SMALL_WORLD);
  for (let i = 0; i < LIMITS.players; i++)
    expect(await answerOf(await requestSeat(link))).toEqual([200, undefined]);
  expect(await answerOf(await requestSeat(link))).toEqual([
    503,
    expect.stringMatching(/full; the limit is 256/),
  ]);
  expect(await matchMaker.query()).toHaveLength(1);
});
