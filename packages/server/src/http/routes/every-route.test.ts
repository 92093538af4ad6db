import type { NewWorld } from '@spillway/shared/routes';
import type { Role } from '@spillway/shared/sync/protocol/access';
import { expect, test } from 'vitest';
import { rampPng } from '../../testing/files';
import { joinRequest } from '../../testing/raw-client';
import { type TestApi, testApi } from '../../testing/test-api';

const HOST_KEY = 'sesame';

interface Row {
  /** The share links that the route accepts, or null if it needs none. */
  links: Role[] | null;
  hostKey?: true;
  query?: string;
  body?: (scene: Scene) => unknown;
}

const OWNER: Role[] = ['owner'];

/** Written from `docs/hosts/routes.md`. A route with no row here fails the first test. */
const ROWS: Record<string, Row> = {
  'GET /server': { links: null },
  'POST /code': { links: null, body: ({ code }) => ({ code }) },
  'POST /owned/links': { links: null, body: () => ({ keep: [] }) },
  'POST /worlds': { links: null, hostKey: true, body: () => ({ terrain: 'empty' }) },
  'POST /import': { links: null, hostKey: true, query: '?options={"file":"a.png","size":16}', body: rampPng },
  'POST /join': { links: ['owner', 'edit', 'view'], body: () => joinRequest() },
  'GET /world': { links: ['owner', 'edit', 'view'] },
  'GET /world/floods': { links: ['owner', 'edit', 'view'], query: '?layer=depth' },
  'GET /world/challenge': { links: ['owner', 'edit', 'view'] },
  'GET /world/challenge/start': { links: ['owner', 'edit'] },
  'POST /world/export': { links: ['owner', 'edit'], body: () => ({ format: 'spillway' }) },
  'PATCH /world': { links: OWNER, body: () => ({ name: 'Mine', frozen: true }) },
  'DELETE /world': { links: OWNER },
  'POST /world/links/:role': { links: OWNER },
  'POST /world/code': { links: OWNER, body: () => ({ role: 'edit', minutes: 5 }) },
  'DELETE /world/code': { links: OWNER },
  'POST /world/copies': { links: OWNER, hostKey: true, body: () => ({ names: ['A'] }) },
  'GET /world/people': { links: OWNER },
  'PUT /world/people/:id': { links: OWNER, body: () => ({ removed: true }) },
  'GET /world/checkpoints': { links: OWNER },
  'POST /world/checkpoints': { links: OWNER, body: () => ({ name: 'Now' }) },
  'DELETE /world/checkpoints/:id': { links: OWNER },
  'POST /world/checkpoints/:id/restore': { links: OWNER, body: () => ({ what: 'all' }) },
};

type Scene = Awaited<ReturnType<typeof sceneOn>>;

/** A world whose three links have each been replaced once, with a code and a checkpoint. */
async function sceneOn({ store, addWorld }: TestApi) {
  const { id, links: revoked } = await addWorld();
  for (const role of ['owner', 'edit', 'view'] as const) await store.access.replaceLink(id, role);
  const { links } = await store.access.read(id);
  const { code } = await store.codes.issue(id, 'view', 10);
  return { id, links, revoked, code, checkpoint: (await store.checkpoints.keep(id, 'Start')).id };
}

function pathOf(route: string, { checkpoint }: Scene): string {
  const path = route
    .replace(':role', 'edit')
    .replace('people/:id', 'people/0123456789abcdef')
    .replace('checkpoints/:id', `checkpoints/${checkpoint}`);
  return path + (ROWS[route].query ?? '');
}

async function stateOf({ store, directory }: TestApi, { id }: Pick<NewWorld, 'id'>) {
  return {
    worlds: await store.count(),
    rooms: directory.roomStats().rooms,
    access: await store.access.read(id),
    people: await store.access.visitors(id),
    code: (await store.codes.current(id))?.code,
    checkpoints: await store.checkpoints.list(id),
    content: await store.copyOf(id),
  };
}

test('every route has a row', async () => {
  const { api } = await testApi();
  const routes = api.routes.map(({ method, path }) => `${method} ${path}`);
  // "ALL /*" is the shared middleware, and the answer to a path that is no route.
  expect([...new Set(routes)].sort()).toEqual(['ALL /*', ...Object.keys(ROWS)].sort());
});

test.each(Object.keys(ROWS))('%s lets in just those that it should', async (route) => {
  const server = await testApi({ hostKey: HOST_KEY });
  const scene = await sceneOn(server);
  const { links, hostKey, body } = ROWS[route];
  const statusFor = (role: Role): number => (!links || links.includes(role) ? 200 : 403);
  const askers: [who: string, secret: string | undefined, key: string, status: number][] = [
    ['no link', undefined, HOST_KEY, links ? 401 : 200],
    ["the world's id", scene.id, HOST_KEY, links ? 404 : 200],
    ['a revoked view link', scene.revoked.view, HOST_KEY, links ? 404 : 200],
    ['a revoked edit link', scene.revoked.edit, HOST_KEY, links ? 404 : 200],
    ['a revoked owner link', scene.revoked.owner, HOST_KEY, links ? 404 : 200],
    ['the view link', scene.links.view, HOST_KEY, statusFor('view')],
    ['the edit link', scene.links.edit, HOST_KEY, statusFor('edit')],
  ];
  if (hostKey) {
    askers.push(
      ['no host key', scene.links.owner, '', 401],
      ['a wrong host key', scene.links.owner, 'x', 401],
    );
  }
  askers.push(['the owner', scene.links.owner, hostKey ? HOST_KEY : '', 200]);

  for (const [who, secret, key, status] of askers) {
    const before = await stateOf(server, scene);
    const headers = { 'X-Host-Key': key };
    const answer = await server.ask(pathOf(route, scene), { secret, headers, body: body?.(scene) });
    expect([answer.status, answer.headers.get('Cache-Control')], who).toEqual([status, 'no-store']);
    if (status === 200) continue;
    expect(answer.body.error, who).toMatch(/link|owner|host key/);
    expect(await stateOf(server, scene), who).toEqual(before);
  }
});

test("every route refuses another site's page, whatever it brings", async () => {
  const server = await testApi();
  const scene = await sceneOn(server);
  const before = await stateOf(server, scene);
  for (const [route, { body }] of Object.entries(ROWS)) {
    const headers = { 'Sec-Fetch-Site': 'cross-site' };
    const answer = await server.ask(pathOf(route, scene), {
      secret: scene.links.owner,
      headers,
      body: body?.(scene),
    });
    expect([answer.status, answer.headers.get('Access-Control-Allow-Origin')], route).toEqual([403, null]);
  }
  expect(await stateOf(server, scene)).toEqual(before);
});

test('every route with a body refuses a bad one, and changes nothing', async () => {
  const server = await testApi();
  const scene = await sceneOn(server);
  const before = await stateOf(server, scene);
  for (const [route, { body }] of Object.entries(ROWS)) {
    if (!body) continue;
    for (const bad of ['', '{', 'null', '[]', { ...(body(scene) as object), spare: 1 }]) {
      const answer = await server.ask(pathOf(route, scene), { secret: scene.links.owner, body: bad });
      expect(answer.status, `${route} ${answer.body.error}`).toBe(400);
    }
  }
  expect(await stateOf(server, scene)).toEqual(before);
});

test("the owner of one world cannot reach another's checkpoints", async () => {
  const server = await testApi();
  const [scene, stranger] = [await sceneOn(server), await server.addWorld()];
  const before = await stateOf(server, scene);
  for (const [route, body] of [
    [`DELETE /world/checkpoints/${scene.checkpoint}`, undefined],
    [`POST /world/checkpoints/${scene.checkpoint}/restore`, { what: 'all' }],
    ['POST /world/copies', { names: ['Stolen'], checkpoint: scene.checkpoint }],
  ] as const) {
    expect((await server.ask(route, { secret: stranger.links.owner, body })).status, route).toBe(404);
  }
  expect(await stateOf(server, scene)).toEqual(before);
});
