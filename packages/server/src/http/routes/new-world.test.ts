import { once } from 'node:events';
import { LIMITS } from '@spillway/shared/limits';
import type { NewWorld } from '@spillway/shared/routes';
import { expect, test } from 'vitest';
import type { JobRunner } from '../../jobs/job-runner';
import { rampPng } from '../../testing/files';
import { testPlayer, testServer } from '../../testing/fixtures';
import { askerAt, outcomeOf, SMALL_JOBS, testApi } from '../../testing/test-api';

const EMPTY = { terrain: 'empty' };

function times<Result>(count: number, make: () => Promise<Result>): Promise<Result[]> {
  return Promise.all(Array.from({ length: count }, make));
}

test('anybody starts a world on a server with no host key, and can join it', async () => {
  const { url } = await testServer();
  const { body } = await askerAt(url)<NewWorld>('POST /worlds', {
    body: { terrain: 'fountains', name: ' Spa ' },
  });
  const { world } = await testPlayer(`${url}/#${body.links.edit}`);
  expect([body.name, world.size, world.fixtures.map(({ id }) => id)]).toEqual([
    'Spa',
    [128, 64, 96],
    ['Stop', 'Slide', 'Follow'],
  ]);
});

test('a new world has the size that was asked for', async () => {
  const { url } = await testServer();
  const { body } = await askerAt(url)<NewWorld>('POST /worlds', {
    body: { terrain: 'sandbox', size: [64, 32, 48] },
  });
  expect((await testPlayer(`${url}/#${body.links.edit}`)).world.size).toEqual([64, 32, 48]);
});

test('a bad request is told why', async () => {
  const { ask } = await testApi();
  for (const [body, reason] of [
    [{ terrain: 'moon' }, /terrain.*valley/],
    [{ ...EMPTY, size: [1024, 256, 1024] }, /size/],
    [{ ...EMPTY, name: 'two\nlines' }, /control characters/],
    ['{', /not JSON/],
  ] as const) {
    expect(outcomeOf(await ask('POST /worlds', { body }))).toEqual([400, expect.stringMatching(reason)]);
  }
});

test('32 pupils behind one address start a world at once, each from a seed of its own', async () => {
  const { ask, store } = await testApi();
  const answers = await times(32, () => ask<NewWorld>('POST /worlds', { body: EMPTY }));
  expect(answers.map(({ status }) => status)).toEqual(Array(32).fill(200));
  const copies = await Promise.all(answers.map(({ body }) => store.copyOf(body.id)));
  // Two of 32 random seeds are the same once in four million runs.
  expect(
    new Set(copies.map(({ snapshot }) => snapshot.image.header.charter.origin.seed)).size,
  ).toBeGreaterThan(30);
});

test('worlds and copies count against their address, but not those that fail', async () => {
  const { ask, addWorld, clock } = await testApi();
  const { burst, perMinute } = LIMITS.rates.worldsByAddress;
  const secret = (await addWorld()).links.owner;
  const names = Array(burst / 4).fill('Group');
  expect((await ask('POST /world/copies', { secret, body: { names, checkpoint: 'ab' } })).status).toBe(404);
  for (let i = 0; i < 4; i++)
    expect((await ask('POST /world/copies', { secret, body: { names } })).status).toBe(200);
  const refused = await ask('POST /worlds', { body: EMPTY });
  expect([refused.status, refused.headers.get('Retry-After')]).toEqual([429, `${60 / perMinute}`]);
  expect((await ask('POST /worlds', { body: EMPTY, from: '192.0.2.1' })).status).toBe(200);
  clock.ms += 60_000 / perMinute;
  expect((await ask('POST /worlds', { body: EMPTY })).status).toBe(200);
});

test('the limit of worlds holds when worlds and copies are asked for at once', async () => {
  const { ask, addWorld, store } = await testApi({ maxWorlds: 6 });
  const secret = (await addWorld()).links.owner;
  const answers = await times(8, () =>
    Promise.all([
      ask<NewWorld>('POST /worlds', { body: EMPTY }),
      ask<NewWorld>('POST /world/copies', { secret, body: { names: ['A', 'B'] } }),
    ]),
  );
  const made = answers.flat().flatMap((answer) => (answer.status === 200 ? answer.body : []));
  expect([made.length, await store.count()]).toEqual([5, 6]);
  for (const answer of answers.flat().filter(({ status }) => status !== 200)) {
    expect(outcomeOf(answer)).toEqual([403, expect.stringMatching(/limit of 6 worlds/)]);
  }
});

test('copies are all taken back if another process fills the server meanwhile', async () => {
  const jobs: JobRunner = { run: async (...job) => (await server.addWorld(), SMALL_JOBS.run(...job)) };
  const server = await testApi({ maxWorlds: 3, jobs });
  const secret = (await server.addWorld()).links.owner;
  expect((await server.ask('POST /world/copies', { secret, body: { names: ['A', 'B'] } })).status).toBe(403);
  expect(await server.store.count()).toBe(2);
});

test("only this server's own page, or a script, makes a world", async () => {
  const { api } = await testApi({ publicUrl: () => 'http://school.example.org/sandbox' });
  const cases: [host: string, headers: Record<string, string>, status: number][] = [
    ['localhost:2567', {}, 200],
    ['localhost:2567', { Origin: 'http://localhost:2567', 'Sec-Fetch-Site': 'same-origin' }, 200],
    ['localhost:2567', { Origin: 'https://example.com', 'Sec-Fetch-Site': 'cross-site' }, 403],
    ['localhost:2567', { Origin: 'http://localhost:3000', 'Sec-Fetch-Site': 'same-site' }, 403],
    // To an insecure origin a browser sends no Sec-Fetch-Site.
    ['192.0.2.1:2567', { Origin: 'http://192.0.2.1:2567' }, 200],
    ['laptop.local:2567', { Origin: 'http://laptop.local:2567' }, 200],
    ['192.0.2.1:2567', { Origin: 'http://192.0.2.1:3000' }, 403],
    ['192.0.2.1:2567', { Origin: 'null' }, 403],
    [
      '192.0.2.1:2567',
      { Origin: 'https://example.com', 'Content-Type': 'text/plain; application/json' },
      403,
    ],
    // Behind proxies that change Host.
    ['localhost:2567', { Origin: 'http://school.example.org' }, 200],
    ['localhost:2567', { Origin: 'http://proxy.lan', 'X-Forwarded-Host': 'proxy.lan' }, 200],
    ['localhost:2567', { Origin: 'http://proxy.lan', 'Content-Type': 'application/json' }, 200],
    // A name that was pointed at 127.0.0.1, and the same name as another machine reaches it.
    ['example.com:2567', { Origin: 'http://example.com:2567' }, 403],
    ['example.com:2567', { Origin: 'http://example.com:2567', 'X-Test-Address': '192.0.2.9' }, 200],
  ];
  for (const [host, headers, status] of cases) {
    const init = { method: 'POST', headers, body: JSON.stringify(EMPTY) };
    expect((await api.request(`http://${host}/worlds`, init)).status, JSON.stringify(headers)).toBe(status);
  }
  const preflight = await api.request('/worlds', {
    method: 'OPTIONS',
    headers: { Origin: 'https://example.com' },
  });
  expect([preflight.status, preflight.headers.get('Access-Control-Allow-Origin')]).toEqual([403, null]);
});

test.each([
  ['worlds', JSON.stringify(EMPTY)],
  ['import?options={"file":"a.png","size":16}', rampPng()],
  ['world/copies', JSON.stringify({ names: ['A', 'B'] })],
])('a request to %s that is cancelled during its job leaves no world', async (route, body) => {
  const cancel = new AbortController();
  let hungUp;
  const jobs = {
    async run(...job) {
      cancel.abort();
      await hungUp;
      return SMALL_JOBS.run(...job);
    },
  } as JobRunner;
  const { url, http, ask, store, addWorld } = await testApi({ jobs });
  const { links } = await addWorld();
  http.once('request', (_, response) => (hungUp = once(response, 'close')));
  const headers = { Authorization: `Bearer ${links.owner}` };
  await expect(
    fetch(`${url}/api/${route}`, { method: 'POST', headers, body, signal: cancel.signal }),
  ).rejects.toThrow(/abort/);
  // Jobs take turns, so this one ends after the cancelled one.
  expect((await ask('POST /worlds', { body: EMPTY })).status).toBe(200);
  expect(await store.count()).toBe(2);
});
