/** docs/routes.md, with /health and /metrics from docs/hosting.md. */
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { connect, importWorld, type Player, startServer } from 'spillway';
import {
  type Asking,
  assertHas,
  box,
  cell,
  EMPTY,
  manifest,
  newFolder,
  REFUSAL,
  request,
  secretOf,
  slopeGrid,
  until,
} from './support.js';

const HOST_KEY = 'four wörds of mine';
const HOST = { 'X-Host-Key': encodeURIComponent(HOST_KEY) };

const server = await startServer({ port: 0, data: newFolder(), hostKey: HOST_KEY });
const players: Player[] = [];
after(async () => {
  await Promise.all(players.map((player) => player.close()));
  await server.close();
});

async function join(secret: string, name = 'Bot'): Promise<Player> {
  const player = await connect(`${server.url}/#${secret}`, { name });
  players.push(player);
  return player;
}

/** Resolves to the JSON of an answer, which must have this status. */
async function ask(route: string, asking?: Asking, status = 200) {
  const response = await request(server.url, route, asking);
  const answer = JSON.parse(await response.text());
  assert.equal(response.status, status, `${route}: ${answer.error}`);
  assert.equal(response.headers.get('Cache-Control'), 'no-store');
  if (status !== 200) assert.equal(typeof answer.error, 'string');
  return answer;
}

async function newWorld(): Promise<{ owner: string; edit: string; view: string }> {
  const secret = secretOf(await server.createWorld({ ...EMPTY, name: 'Pond' }));
  return (await ask('GET /api/world', { secret })).links;
}

test('the server tells of itself, its health and its figures', async () => {
  assertHas(await ask('GET /api/server'), { version: manifest.version, needsHostKey: true, publicUrl: null });
  const health = await request(server.url, 'GET /health');
  assert.equal(health.status, 200);
  assertHas(await health.json(), { status: 'ok' });
  assert.match(await (await request(server.url, 'GET /')).text(), /<html/);

  await (await join((await newWorld()).edit)).edit({ tool: 'pour', shape: cell(1, 1, 1) });
  const metrics = await (await request(server.url, 'GET /metrics')).text();
  const names =
    'rooms players ticks_total steps_total edits_total refusals_total tick_seconds request_seconds';
  for (const name of names.split(' ')) assert.match(metrics, new RegExp(`^# TYPE spillway_${name} `, 'm'));
  for (const line of [/^spillway_players\S* 1$/m, /^process_/m, /^nodejs_/m]) assert.match(metrics, line);
});

test('the host makes worlds from a terrain and from a file', async () => {
  const body = { terrain: 'ocean', name: 'Class 4', planet: { side: 32 } };
  assertHas(await ask('POST /api/worlds', { body }, 401), { needsHostKey: true });
  const made = await ask('POST /api/worlds', { body, headers: HOST });
  assertHas(await ask('GET /api/world', { secret: made.links.owner }), {
    id: made.id,
    name: 'Class 4',
    links: made.links,
  });
  assert.equal((await join(made.links.view)).world.planet?.side, 32);

  const options = {
    file: 'slope.asc',
    name: 'Slope',
    crop: [0, 0, 16, 16],
    size: 16,
    relief: 5,
    seaLevel: 135,
    metres: { across: 960, low: 100, high: 410 },
  };
  const route = `POST /api/import?options=${encodeURIComponent(JSON.stringify(options))}`;
  const imported = await ask(route, { body: slopeGrid(), headers: HOST });
  const { world } = await join(imported.links.edit);
  assert.deepEqual(
    [imported.name, world.size[0], world.size[2], world.settings.edges],
    ['Slope', 16, 16, 'sea'],
  );
});

test('a link has its role, and errors have their statuses', async () => {
  const { owner, edit, view } = await newWorld();
  const rules = { frozen: false, settingsLocked: false, chatOff: false };
  const info = await ask('GET /api/world', { secret: edit });
  assertHas(info, { name: 'Pond', role: 'edit', links: { edit, view }, code: null });
  assertHas(info.rules, rules);
  await assert.rejects((await join(view)).edit({ tool: 'pour', shape: cell(1, 1, 1) }), REFUSAL);

  await ask('PATCH /api/world', { secret: owner, body: { name: '' } }, 400);
  await ask('GET /api/world', {}, 401);
  await ask('PATCH /api/world', { secret: edit, body: { frozen: true } }, 403);
  await ask('POST /api/world/export', { secret: view, body: { format: 'vox' } }, 403);
  await ask('DELETE /api/world', { secret: owner, headers: { 'Sec-Fetch-Site': 'cross-site' } }, 403);
  await ask('GET /api/world', { secret: '0'.repeat(32) }, 404);
  await ask('GET /api/nothing', {}, 404);
  // `connect` asks this route for a seat with the versions of the day. No server has ever had these.
  const request = {
    protocol: 0,
    rules: 0,
    player: 'a-player',
    sender: 'a-sender',
    name: 'Bot',
    color: 0xff0000,
  };
  await ask('POST /api/join', { secret: view, body: request }, 409);
});

test('the owner renames, freezes, locks, replaces links and deletes', async () => {
  const links = await newWorld();
  const secret = links.owner;
  const editor = await join(links.edit);
  const rules = { frozen: true, settingsLocked: true, chatOff: true };
  const changed = await ask('PATCH /api/world', { secret, body: { name: 'Lake', ...rules } });
  assert.equal(changed.name, 'Lake');
  assertHas(changed.rules, rules);
  await assert.rejects(editor.edit({ tool: 'pour', shape: cell(1, 1, 1) }), REFUSAL);
  await ask('PATCH /api/world', { secret, body: { frozen: false } });
  await editor.edit({ tool: 'pour', shape: cell(1, 1, 1) });
  await assert.rejects(editor.dry(), REFUSAL);

  for (const role of ['view', 'edit', 'owner'] as const) {
    const old = links[role];
    links[role] = (await ask(`POST /api/world/links/${role}`, { secret })).secret;
    await ask('GET /api/world', { secret: old }, 404);
    assertHas(await ask('GET /api/world', { secret: links[role] }), { role });
  }
  await ask('DELETE /api/world', { secret: links.owner });
  await ask('GET /api/world', { secret: links.owner }, 404);
});

test('a join code stands for a link until it is ended', async () => {
  const { owner: secret, edit } = await newWorld();
  const { code, role, expiresInSeconds } = await ask('POST /api/world/code', {
    secret,
    body: { role: 'edit', minutes: 10 },
  });
  assert.ok(role === 'edit' && expiresInSeconds > 500 && expiresInSeconds <= 600);
  assertHas((await ask('GET /api/world', { secret })).code, { code, role });
  assertHas(await ask('POST /api/code', { body: { code } }), { secret: edit });
  await ask('DELETE /api/world/code', { secret });
  await ask('POST /api/code', { body: { code } }, 404);
});

test('the owner lists people, removes one and lets them back', async () => {
  const { owner: secret, edit } = await newWorld();
  const ada = await join(edit, 'Ada');
  const people = () => ask('GET /api/world/people', { secret });
  await until(async () => (await people()).length > 0);
  const [{ id, name, seenAt, removed }] = await people();
  assert.deepEqual([name, removed, new Date(seenAt).toISOString()], ['Ada', false, seenAt]);
  await ask(`PUT /api/world/people/${id}`, { secret, body: { removed: true } });
  assertHas((await people())[0], { id, removed: true });
  await assert.rejects(ada.edit({ tool: 'pour', shape: cell(1, 1, 1) }));
  await ask(`PUT /api/world/people/${id}`, { secret, body: { removed: false } });
  assertHas((await people())[0], { id, removed: false });
});

test('a checkpoint is kept, copied, restored in part and in whole, and deleted', async () => {
  const { owner: secret } = await newWorld();
  const player = await join(secret);
  const holds = ({ world }: Player): unknown[] => [world.waterVolume(), world.voxel(9, 9, 9)];
  await player.edit({ tool: 'pour', shape: box([0, 0, 0], [1, 1, 1]) });
  const kept = await ask('POST /api/world/checkpoints', { secret, body: { name: 'Wet' } });
  assert.deepEqual([kept.name, new Date(kept.createdAt).toISOString()], ['Wet', kept.createdAt]);
  const listed = async () =>
    (await ask('GET /api/world/checkpoints', { secret })).find(({ id }: { id: string }) => id === kept.id);
  assertHas(await listed(), kept);
  await player.dry();
  await player.edit({ tool: 'add', shape: cell(9, 9, 9), color: '#c33' });

  const body = { names: ['One', 'Two'], checkpoint: kept.id };
  const copies = await ask('POST /api/world/copies', { secret, body, headers: HOST });
  assert.deepEqual(
    copies.map(({ name }: { name: string }) => name),
    body.names,
  );
  assert.deepEqual(holds(await join(copies[1].links.edit)), [8, null]);

  await ask(`POST /api/world/checkpoints/${kept.id}/restore`, { secret, body: { what: 'water' } });
  assert.deepEqual(holds(await join(secret)), [8, '#cc3333']);
  await ask(`POST /api/world/checkpoints/${kept.id}/restore`, { secret, body: { what: 'all' } });
  assert.deepEqual(holds(await join(secret)), [8, null]);
  await ask(`DELETE /api/world/checkpoints/${kept.id}`, { secret });
  assert.equal(await listed(), undefined);
});

test('a world goes out in each format, and comes back from three', async () => {
  const { edit: secret } = await newWorld();
  const player = await join(secret);
  await player.configure({ speed: 0 });
  await player.edit({ tool: 'add', shape: box([2, 0, 2], [5, 3, 5]), color: '#c33' });
  await player.edit({ tool: 'pour', shape: cell(9, 0, 9) });
  async function download(format: string): Promise<Buffer> {
    const response = await request(server.url, 'POST /api/world/export', { secret, body: { format } });
    assert.equal(response.status, 200);
    return Buffer.from(await response.arrayBuffer());
  }
  assert.equal((await importWorld(await download('spillway'))).hash(), player.world.hash());
  assert.equal((await importWorld(await download('vox'))).voxel(5, 3, 5), '#cc3333');
  const ground = await importWorld(await download('png'), { encoding: 'grey', size: 32, relief: 4 });
  assert.deepEqual([ground.voxel(3, 11, 3) !== null, ground.voxel(9, 11, 9) !== null], [true, false]);
  assert.equal((await download('glb')).toString('latin1', 0, 4), 'glTF');
});
