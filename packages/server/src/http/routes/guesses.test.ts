import { LIMITS } from '@spillway/shared/limits';
import type { JoinCode, ServerInfo, WorldInfo } from '@spillway/shared/routes';
import { expect, test } from 'vitest';
import { testPlayer } from '../../testing/fixtures';
import { outcomeOf, type TestApi, testApi } from '../../testing/test-api';
import type { ApiOptions } from '../services';

const { wrongCodes, wrongCodesByAddress, wrongHostKeys, wrongHostKeysByAddress } = LIMITS.rates;
/** No code has an O or an I. */
const WRONG = 'OOOO-IIII';

async function withCode(options: Partial<ApiOptions> = {}) {
  const server = await testApi(options);
  const { links } = await server.addWorld();
  const issued = await server.ask<JoinCode>('POST /world/code', {
    secret: links.owner,
    body: { role: 'view', minutes: 10 },
  });
  const redeem = (code: string, from?: string) =>
    server.ask<{ secret: string }>('POST /code', { body: { code }, from });
  return { ...server, links, code: issued.body.code, redeem };
}

/** Sends many requests at once, with no socket, and counts the responses of each status. */
async function flood({ api }: TestApi, count: number, path: string, init: (i: number) => RequestInit) {
  const requests = Array.from({ length: count }, (_, i) => api.request(path, { method: 'POST', ...init(i) }));
  const tally: Record<number, number> = {};
  for (const { status } of await Promise.all(requests)) tally[status] = (tally[status] ?? 0) + 1;
  return tally;
}

function guess(code: string, from: string): RequestInit {
  return { body: JSON.stringify({ code }), headers: { 'X-Test-Address': from } };
}

test('a code, typed in any case, lets a player in with its role until it expires', async () => {
  const { ask, store, links, code, redeem, linkOf } = await withCode();
  const { secret } = (await redeem(` ${code.toLowerCase().replace('-', ' ')}`)).body;
  expect(secret).toBe(links.view);
  await expect((await testPlayer(linkOf(secret))).dry()).rejects.toThrow(/only for looking/);
  const codeFor = async (secret: string) => (await ask<WorldInfo>('GET /world', { secret })).body.code?.code;
  expect([await codeFor(links.owner), await codeFor(links.edit)]).toEqual([code, undefined]);

  const age = (minutes: number) =>
    store.database.write((db) =>
      db
        .updateTable('codes')
        .set((row) => ({ expires_at: row('expires_at', '-', minutes * 60_000) }))
        .execute(),
    );
  await age(5);
  expect((await redeem(code)).status).toBe(200);
  await age(5);
  expect(outcomeOf(await redeem(code))).toEqual([404, expect.stringMatching(/expired/)]);
  expect(await codeFor(links.owner)).toBeUndefined();
});

test.each([
  ['DELETE /world/code', undefined],
  ['POST /world/code', { role: 'view', minutes: 1 }],
  ['POST /world/links/view', undefined],
  ['DELETE /world', undefined],
])('%s ends a code', async (route, body) => {
  const { ask, links, code, redeem } = await withCode();
  await ask(route, { secret: links.owner, body });
  expect((await redeem(code)).status).toBe(404);
});

test("no code stands for the owner's link, or lasts past the limit", async () => {
  const { ask, links } = await withCode();
  for (const body of [
    { role: 'owner', minutes: 1 },
    { role: 'edit', minutes: LIMITS.codeMinutes + 1 },
  ]) {
    expect((await ask('POST /world/code', { secret: links.owner, body })).status).toBe(400);
  }
});

test('32 pupils behind one address each mistype a code twice and then get in', async () => {
  const server = await withCode();
  expect(await flood(server, 64, '/code', () => guess(WRONG, '192.0.2.1'))).toEqual({ 404: 64 });
  for (const _ of ['one lesson', 'and the next']) {
    expect(await flood(server, 32, '/code', () => guess(server.code, '192.0.2.1')), _).toEqual({ 200: 32 });
  }
});

test('wrong codes sent at once from one /64 stop at the limit, and then a right one is refused too', async () => {
  const server = await withCode();
  const { burst, perMinute } = wrongCodesByAddress;
  const tally = await flood(server, burst + 20, '/code', (i) => guess(WRONG, `2001:db8::${i}`));
  expect(tally).toEqual({ 404: burst, 429: 20 });
  expect((await server.redeem(server.code, '2001:db8::ffff')).status).toBe(429);
  expect((await server.redeem(server.code, '2001:db8:0:1::1')).status).toBe(200);
  server.clock.ms += 60_000 / perMinute;
  expect((await server.redeem(server.code, '2001:db8::ffff')).status).toBe(200);
});

test('wrong codes from many addresses stop at the limit of the server, and links still work', async () => {
  const server = await withCode();
  const tally = await flood(server, wrongCodes.burst + 5, '/code', (i) => guess(WRONG, `2001:db8:${i}::1`));
  expect(tally).toEqual({ 404: wrongCodes.burst, 429: 5 });
  expect((await server.ask('GET /world', { secret: server.links.view })).status).toBe(200);
});

test('twenty addresses that guess all they can do not keep others from a code, or from the host key', async () => {
  const server = await withCode({ hostKey: 'sesame' });
  const from = (i: number): string => `198.51.100.${i % 20}`;
  await flood(server, wrongCodes.burst + 20, '/code', (i) => guess(WRONG, from(i)));
  await flood(server, wrongHostKeys.burst + 20, '/worlds', (i) => ({
    headers: { 'X-Host-Key': 'wrong', 'X-Test-Address': from(i) },
  }));
  const statuses = [
    await server.redeem(WRONG),
    await server.redeem(server.code),
    await server.ask('POST /worlds', { body: { terrain: 'empty' }, headers: { 'X-Host-Key': 'sesame' } }),
  ].map(({ status }) => status);
  expect(statuses).toEqual([404, 200, 200]);
});

test('a host key of any characters makes worlds, and the lack of it is named', async () => {
  const hostKey = 'Сезам 100%';
  const { ask, linkOf } = await testApi({ hostKey });
  const make = (key: string) =>
    ask<{ links: { edit: string } }>('POST /worlds', {
      body: { terrain: 'empty' },
      headers: { 'X-Host-Key': key },
    });
  expect((await ask<ServerInfo>('GET /server')).body.needsHostKey).toBe(true);
  for (const key of ['', '%', encodeURIComponent(hostKey.slice(0, -1)), encodeURIComponent(`${hostKey}!`)]) {
    expect(await make(key)).toMatchObject({ status: 401, body: { needsHostKey: true } });
  }
  const { links } = (await make(encodeURIComponent(hostKey))).body;
  expect((await testPlayer(linkOf(links.edit))).world.size).toEqual([16, 16, 16]);
});

test('wrong host keys are limited by address and overall, and a missing one is no guess', async () => {
  const server = await testApi({ hostKey: 'sesame' });
  const tries = (count: number, key: string, from: (i: number) => string) =>
    flood(server, count, '/worlds', (i) => ({
      body: '{"terrain":"empty"}',
      headers: { 'X-Host-Key': key, 'X-Test-Address': from(i) },
    }));
  const { burst } = wrongHostKeysByAddress;
  expect(await tries(burst + 1, '', () => '192.0.2.1')).toEqual({ 401: burst + 1 });
  expect(await tries(burst + 1, 'wrong', () => '192.0.2.1')).toEqual({ 401: burst, 429: 1 });
  expect(await tries(1, 'sesame', () => '192.0.2.1')).toEqual({ 429: 1 });
  expect(await tries(1, 'sesame', () => '192.0.2.2')).toEqual({ 200: 1 });
  expect(await tries(wrongHostKeys.burst, 'wrong', (i) => `2001:db8:${i}::1`)).toEqual({
    401: wrongHostKeys.burst - burst,
    429: burst,
  });
});
