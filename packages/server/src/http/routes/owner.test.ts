/** The owner's routes, and their effect on scripted players. */
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import type { Checkpoint, NewWorld, Visitor, WorldInfo } from '@spillway/shared/routes';
import { ToClient } from '@spillway/shared/sync/protocol/protocol';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Player } from '../../api/types';
import { connect } from '../../index';
import type { JobRunner } from '../../jobs/job-runner';
import { testPlayer, until } from '../../testing/fixtures';
import { joinRaw, requestSeat } from '../../testing/raw-client';
import { outcomeOf, SMALL_JOBS, testApi } from '../../testing/test-api';
import type { ApiOptions } from '../services';

const RED = '#cc3333';

function build(player: Player, x: number): Promise<void> {
  return player.edit({
    tool: 'add',
    shape: {
      box: [
        [x, 10, 0],
        [x, 10, 0],
      ],
    },
    color: RED,
  });
}

/** Which of the first four cells have been built on. */
function built({ world }: Player): number[] {
  return [0, 1, 2, 3].filter((x) => world.voxel(x, 10, 0) === RED);
}

async function ownedWorld(options?: Partial<ApiOptions>) {
  const server = await testApi(options);
  const { id, links } = await server.addWorld({ name: 'Delta' });
  const ownerAsks = <Body = object>(route: string, body?: object) =>
    server.ask<Body>(route, { secret: links.owner, body });
  return { ...server, id, links, ownerAsks, enter: (secret: string) => testPlayer(server.linkOf(secret)) };
}

/** A paused world whose checkpoint has one voxel and moving water. Since then it has gained a voxel and lost the water. */
async function withCheckpoint(options?: Partial<ApiOptions>) {
  const scene = await ownedWorld(options);
  const ada = await scene.enter(scene.links.edit);
  await ada.configure({ speed: 0 });
  await build(ada, 0);
  await ada.edit({
    tool: 'pour',
    shape: {
      box: [
        [4, 0, 4],
        [7, 1, 7],
      ],
    },
  });
  await ada.step(3);
  const then = { hash: ada.world.hash(), depth: ada.world.waterDepth(7, 0, 7) };
  const { id } = (await scene.ownerAsks<Checkpoint>('POST /world/checkpoints', { name: 'Wet' })).body;
  await build(ada, 1);
  await ada.dry();
  const restore = (what: string, which = id) =>
    scene.ownerAsks(`POST /world/checkpoints/${which}/restore`, { what });
  return { ...scene, ada, then, checkpoint: id, restore };
}

test('a link is shown only itself and the links with fewer rights', async () => {
  const { ask, links } = await ownedWorld();
  const told = async (secret: string) => (await ask<WorldInfo>('GET /world', { secret })).body.links;
  expect([await told(links.owner), await told(links.edit), await told(links.view)]).toEqual([
    links,
    { edit: links.edit, view: links.view },
    { view: links.view },
  ]);
});

test('each group gets a world of its own, as the original is now but open to all', async () => {
  const { ada, ownerAsks, ask, enter, links } = await withCheckpoint();
  await ownerAsks('PATCH /world', { frozen: true });
  const copies = (await ownerAsks<NewWorld[]>('POST /world/copies', { names: ['Red', 'Blue'] })).body;
  expect(new Set([{ links }, ...copies].flatMap((world) => Object.values(world.links))).size).toBe(9);
  const [red, blue] = await Promise.all(copies.map((copy) => enter(copy.links.edit)));
  expect([red.world.hash(), blue.world.hash()]).toEqual([ada.world.hash(), ada.world.hash()]);
  await Promise.all([build(red, 2), build(blue, 3)]);
  expect([built(ada), built(red), built(blue)]).toEqual([
    [0, 1],
    [0, 1, 2],
    [0, 1, 3],
  ]);
  expect((await ask('GET /world', { secret: copies[1].links.view })).body).toMatchObject({ name: 'Blue' });
});

test('a checkpoint opens as a copy, and the world stays as it is', async () => {
  const { then, checkpoint, ownerAsks, enter, links } = await withCheckpoint();
  const [copy] = (await ownerAsks<NewWorld[]>('POST /world/copies', { names: ['Then'], checkpoint })).body;
  expect((await enter(copy.links.view)).world.hash()).toBe(then.hash);
  expect(built(await enter(links.view))).toEqual([0, 1]);
});

test('a restore brings the players back to the checkpoint, keeps the name and rules, and can be undone', async () => {
  const { ada, then, ownerAsks, restore } = await withCheckpoint();
  const before = ada.world.hash();
  await ownerAsks('PATCH /world', { name: 'Renamed', chatOff: true });
  expect((await restore('all')).status).toBe(200);
  await until(() => ada.world.hash() === then.hash);
  const [newest, ...older] = (await ownerAsks<Checkpoint[]>('GET /world/checkpoints')).body;
  expect(newest).toMatchObject({ name: null, beforeRestore: true });
  expect(older.filter(({ beforeRestore }) => beforeRestore)).toEqual([]);
  await build(ada, 2);
  expect(built(ada)).toEqual([0, 2]);
  expect((await ownerAsks('GET /world')).body).toMatchObject({ name: 'Renamed', rules: { chatOff: true } });
  await restore('all', newest.id);
  await until(() => ada.world.hash() === before);
});

test('restoring the water alone leaves what was built since', async () => {
  const { ada, then, restore } = await withCheckpoint();
  await restore('water');
  await until(() => ada.world.waterVolume() > 0);
  const { start, added, taken } = ada.world.ledger;
  expect([built(ada), ada.world.waterVolume(), start + added - taken]).toEqual([[0, 1], 32, 32]);
  expect(ada.world.waterDepth(7, 0, 7)).toBe(then.depth);
});

test('a restore that fails leaves the world as it was, and open', async () => {
  const warnings = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => warnings.mockRestore());
  const { ada, restore } = await withCheckpoint({
    jobs: { run: () => Promise.reject(new Error('No thread.')) },
  });
  expect(outcomeOf(await restore('all'))).toEqual([500, expect.stringMatching(/log says why/)]);
  await build(ada, 2);
  expect(built(ada)).toEqual([0, 1, 2]);
});

test('checkpoints that are asked for at once are made in turn, as each holds a whole world', async () => {
  const { ownerAsks, store } = await ownedWorld();
  const keep = store.checkpoints.keep.bind(store.checkpoints);
  const find = vi.spyOn(store.access, 'find');
  const events: string[] = [];
  vi.spyOn(store.checkpoints, 'keep').mockImplementation(async (id, name) => {
    events.push('begin');
    await until(() => find.mock.settledResults.filter(({ type }) => type === 'fulfilled').length >= 2);
    return keep(id, name).finally(() => events.push('end'));
  });
  await Promise.all(['A', 'B'].map((name) => ownerAsks('POST /world/checkpoints', { name })));
  expect(events).toEqual(['begin', 'end', 'begin', 'end']);
});

test('a deleted checkpoint is gone', async () => {
  const { ownerAsks, checkpoint, restore } = await withCheckpoint();
  const names = async () =>
    (await ownerAsks<Checkpoint[]>('GET /world/checkpoints')).body.map(({ name }) => name);
  expect(await names()).toContain('Wet');
  expect((await ownerAsks(`DELETE /world/checkpoints/${checkpoint}`)).status).toBe(200);
  expect(await names()).not.toContain('Wet');
  expect(outcomeOf(await restore('all'))).toEqual([404, expect.stringMatching(/no such checkpoint/)]);
});

test('a world whose snapshots are all damaged is restored whole, and the damaged ones are kept', async () => {
  const warnings = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => warnings.mockRestore());
  const { ada, then, id, store, directory, links, linkOf, enter, restore } = await withCheckpoint();
  await ada.close();
  await directory.withClaim(id, () =>
    store.database.write((db) =>
      db
        .updateTable('snapshots')
        .set({ body: Buffer.from('ruined') })
        .execute(),
    ),
  );
  await expect(connect(linkOf(links.edit))).rejects.toThrow(/all its snapshots are damaged/);
  expect(outcomeOf(await restore('water'))).toEqual([400, expect.stringMatching(/Restore all of it/)]);
  expect((await restore('all')).status).toBe(200);
  const bob = await enter(links.edit);
  expect(bob.world.hash()).toBe(then.hash);
  await build(bob, 2);
  const kept = await store.database.read((db) =>
    db.selectFrom('damaged').select('body').where('source', '=', 'snapshots').execute(),
  );
  expect(kept.map(({ body }) => Buffer.from(body as Uint8Array).toString())).toEqual(['ruined', 'ruined']);
});

test('a new name reaches the players who are in the world', async () => {
  const { ownerAsks, links, linkOf } = await ownedWorld();
  const { messages } = await joinRaw(linkOf(links.view));
  const names = () =>
    messages.flatMap((message) => (message[0] === ToClient.Permissions ? message[1].name : []));
  await until(() => names().length === 1);
  expect((await ownerAsks('PATCH /world', { name: '<b>Nile</b>' })).body).toMatchObject({
    name: '<b>Nile</b>',
  });
  await until(() => names().length === 2);
  expect(names()).toEqual(['Delta', '<b>Nile</b>']);
});

test("a deleted world's players are told so, and nothing brings it back", async () => {
  const { ada, id, ownerAsks, restore, store, directory, links, linkOf } = await withCheckpoint();
  expect((await ownerAsks('DELETE /world')).status).toBe(200);
  await expect(build(ada, 2)).rejects.toThrow('The owner has deleted this world.');
  await expect(connect(linkOf(links.view))).rejects.toThrow('The owner has deleted this world.');
  expect((await restore('all')).status).toBe(404);
  await directory.close();
  for (const table of ['snapshots', 'log', 'checkpoints', 'links', 'visitors'] as const) {
    const rows = await store.database.read((db) =>
      db.selectFrom(table).selectAll().where('world_id', '=', id).execute(),
    );
    expect(rows, table).toEqual([]);
  }
  expect(await store.count()).toBe(0);
});

test('a world that is deleted during a restore stays deleted', async () => {
  const jobs: JobRunner = {
    run: async (...job) => (await scene.ownerAsks('DELETE /world'), SMALL_JOBS.run(...job)),
  };
  const scene = await withCheckpoint({ jobs });
  expect(outcomeOf(await scene.restore('all'))).toEqual([404, 'The owner has deleted this world.']);
  expect(await scene.store.count()).toBe(0);
});

test('a player whose link is replaced is told so, and the new link works', async () => {
  const { ownerAsks, links, enter } = await ownedWorld();
  const ada = await enter(links.edit);
  const { secret } = (await ownerAsks<{ secret: string }>('POST /world/links/edit')).body;
  await expect(build(ada, 0)).rejects.toThrow(/replaced this link/);
  const bob = await enter(secret);
  await build(bob, 1);
  expect(built(bob)).toEqual([1]);
  expect((await ownerAsks('POST /world/links/host')).status).toBe(400);
});

test('a request that holds back its body until its link is replaced does nothing', async () => {
  const { url, http, id, links, ownerAsks, store } = await ownedWorld();
  const late = request(`${url}/api/world`, {
    method: 'PATCH',
    headers: { Authorization: `Bearer ${links.owner}` },
  });
  late.write('{"name":');
  await once(http, 'request');
  await ownerAsks('POST /world/links/owner');
  const [answer] = (await once(late.end('"Stolen"}'), 'response')) as [IncomingMessage];
  expect([answer.resume().statusCode, (await store.access.read(id)).name]).toEqual([404, 'Delta']);
});

test("a removed player stays out until let back, but never by the owner's link", async () => {
  const { ownerAsks, links, linkOf } = await ownedWorld();
  const ada = { player: 'the-token-of-ada', name: 'Ada' };
  const [asOwner, asEditor] = [
    await joinRaw(linkOf(links.owner), ada),
    await joinRaw(linkOf(links.edit), ada),
  ];
  const people = async () => (await ownerAsks<Visitor[]>('GET /world/people')).body;
  await until(async () => (await people()).length > 0);
  const [{ id }] = await people();
  const statuses = () =>
    Promise.all(
      [links.owner, links.edit, links.view].map(
        async (secret) => (await requestSeat(linkOf(secret), ada)).status,
      ),
    );

  await ownerAsks(`PUT /world/people/${id}`, { removed: true });
  await asEditor.closed;
  expect(await people()).toMatchObject([{ name: 'Ada', removed: true }]);
  expect(await statuses()).toEqual([200, 403, 403]);
  const again = await joinRaw(linkOf(links.owner), ada);
  await until(() => again.messages.some(([type]) => type === ToClient.Snapshot));
  expect(asOwner.room.connection.isOpen).toBe(true);

  await ownerAsks(`PUT /world/people/${id}`, { removed: false });
  expect(await statuses()).toEqual([200, 200, 200]);
  expect((await ownerAsks(`PUT /world/people/${ada.player}`, { removed: true })).status).toBe(400);
});

test('a restore that is cancelled during its job changes nothing', async () => {
  const cancel = new AbortController();
  let hungUp;
  const jobs = {
    async run(...job) {
      cancel.abort();
      await hungUp;
      return SMALL_JOBS.run(...job);
    },
  } as JobRunner;
  const { url, http, links, ownerAsks, enter, checkpoint } = await withCheckpoint({ jobs });
  http.once('request', (_, response) => (hungUp = once(response, 'close')));
  const restoring = fetch(`${url}/api/world/checkpoints/${checkpoint}/restore`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${links.owner}` },
    body: JSON.stringify({ what: 'all' }),
    signal: cancel.signal,
  });
  await expect(restoring).rejects.toThrow(/abort/);
  // Jobs take turns, so this one ends after the cancelled one.
  expect((await ownerAsks('POST /world/export', { format: 'spillway' })).status).toBe(200);
  expect(built(await enter(links.edit))).toEqual([0, 1]);
});
