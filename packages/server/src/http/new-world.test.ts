import { LIMITS } from '@spillway/shared/limits';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { expect, onTestFinished, test } from 'vitest';
import { Store } from '../storage/store';
import { IN_PROCESS } from '../testing/files';
import { SMALL_WORLD, temporaryFolder, testPlayer, testServer } from '../testing/fixtures';
import { newWorldRoutes } from './new-world';

async function answerOf(response: Response) {
  return { status: response.status, ...((await response.json()) as { secret?: string; error?: string }) };
}

async function serverWithOneWorld() {
  const server = await testServer();
  const secret = new URL(await server.createWorld(SMALL_WORLD)).hash.slice(1);
  const post = async (body: string) =>
    answerOf(await fetch(`${server.url}/api/worlds`, { method: 'POST', body }));
  return {
    url: server.url,
    post,
    ask: (changes: object) => post(JSON.stringify({ secret, terrain: 'sandbox', ...changes })),
  };
}

/** The route alone, with a clock that the test sets. */
async function routeWith(worlds: number) {
  const store = await Store.open(temporaryFolder());
  onTestFinished(() => store.close());
  const world = generateWorld(SMALL_WORLD);
  let secret = '';
  for (let i = 0; i < worlds; i++) secret = await store.add(world);
  const clock = { ms: 0 };
  const route = newWorldRoutes(store, IN_PROCESS, () => clock.ms);
  const body = JSON.stringify({ secret, terrain: 'sandbox' });
  return {
    store,
    clock,
    ask: async () => answerOf(await route.request('/worlds', { method: 'POST', body })),
  };
}

test('the holder of a link starts a new world, and can join it', async () => {
  const { url, ask } = await serverWithOneWorld();
  const { status, secret } = await ask({ terrain: 'fountains' });
  expect(status).toBe(200);
  const { world } = await testPlayer(`${url}/#${secret}`);
  expect([world.size, world.fixtures.map(({ id }) => id)]).toEqual([
    [128, 64, 96],
    ['Stop', 'Slide', 'Follow'],
  ]);
});

test('a bad request is told why, and does not use up the turn', async () => {
  const { ask, post } = await serverWithOneWorld();
  for (const [answer, status, reason] of [
    [await ask({ secret: '0'.repeat(32) }), 404, /opens no world/],
    [await ask({ secret: undefined }), 400, /secret/],
    [await ask({ terrain: 'moon' }), 400, /terrain.*valley/],
    [await ask({ size: [1024, 256, 1024] }), 400, /size/],
    [await ask({ secret: 'x'.repeat(5000) }), 413, /at most 4096 bytes/],
    [await post('{'), 400, /not JSON/],
  ] as const) {
    expect(answer).toEqual({ status, error: expect.stringMatching(reason) });
  }
  expect((await ask({})).status).toBe(200);
});

test('one world is made in two seconds, each from a seed of its own', async () => {
  const { store, clock, ask } = await routeWith(1);
  const together = await Promise.all([ask(), ask(), ask()]);
  expect(together.map(({ status }) => status).sort()).toEqual([200, 429, 429]);
  clock.ms = 1999;
  expect(await ask()).toEqual({ status: 429, error: expect.stringMatching(/Try again in two seconds/) });
  clock.ms = 2000;
  const seeds = [];
  for (const { secret } of [together.find(({ status }) => status === 200)!, await ask()]) {
    const { snapshot } = await store.load((await store.find(secret!))!);
    seeds.push(snapshot.image.header.charter.origin.seed);
  }
  expect(seeds[0]).not.toBe(seeds[1]);
  expect(await store.count()).toBe(3);
});

test('the last world within the limit is made, and the next is refused', async () => {
  const { store, clock, ask } = await routeWith(LIMITS.worlds - 1);
  expect((await ask()).status).toBe(200);
  clock.ms = 5000;
  expect(await ask()).toEqual({ status: 403, error: expect.stringMatching(/limit of 500 worlds/) });
  expect(await store.count()).toBe(LIMITS.worlds);
});
