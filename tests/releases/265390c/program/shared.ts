/** docs/scripting.md: a server in this process, and its players. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  connect,
  createWorld,
  type Player,
  type PlayerOptions,
  type Server,
  type ServerOptions,
  startServer,
} from 'spillway';
import {
  assertHas,
  box,
  cell,
  EMPTY,
  freePort,
  newFolder,
  REFUSAL,
  request,
  secretOf,
  slopeGrid,
  until,
} from './support.js';

/** Runs `use` with a server and two players in a paused world. */
async function withPlayers(use: (ada: Player, ben: Player) => Promise<void>): Promise<void> {
  const server: Server = await startServer({ port: 0, data: newFolder() });
  const link = await server.createWorld(EMPTY);
  const options: PlayerOptions = { name: 'Ada' };
  const players = [await connect(link, options), await connect(link)] as const;
  try {
    await players[0].configure({ speed: 0 });
    await use(...players);
  } finally {
    await Promise.all(players.map((player) => player.close()));
    await server.close();
  }
}

test("a player's calls apply in order, and give what an offline world's do", () =>
  withPlayers(async (ada, ben) => {
    const offline = createWorld(EMPTY);
    offline.configure({ speed: 0 });
    const start = ada.world.tick;
    offline.step(start);
    for (const actor of [offline, ada]) {
      await Promise.all([
        actor.edit({ tool: 'pour', shape: { sphere: [16, 8, 16], radius: 1 } }),
        actor.dry(),
        actor.edit({ tool: 'flood', shape: box([0, 0, 0], [7, 3, 31]) }),
        actor.edit({ tool: 'add', shape: box([12, 0, 4], [13, 4, 9]), color: '#c33', material: 'glass' }),
        actor.place({ id: 'source', kind: 'spring', at: [20, 0, 20] }),
        actor.place({ id: 'staff', kind: 'gauge', at: [9, 0, 16] }),
        actor.place({ id: 'ferry', kind: 'boat', at: [3, 4, 16] }),
        actor.adjust('source', { rate: 9 }),
        actor.storm({ rain: 2, seconds: 1 }),
      ]);
      await actor.step(59);
      await actor.step();
      await actor.dismantle('source');
    }
    assert.equal(ada.world.tick, start + 60);
    assert.equal(ada.world.hash(), offline.hash());
    assert.equal(ada.world.gauge('staff')?.recent.length, 2);
    assert.deepEqual(ada.world.boat('ferry'), offline.boat('ferry'));
    await until(() => ben.world.hash() === offline.hash());
    await assert.rejects(ada.dismantle('source'), REFUSAL);
  }));

test("a player's undo and redo skip fixtures, and leave what others have written since", () =>
  withPlayers(async (ada, ben) => {
    const row = (): unknown[] => [0, 1].map((x) => ada.world.voxel(x, 0, 0));
    const ids = (): string[] => ada.world.fixtures.map(({ id }) => id);
    await ada.edit({ tool: 'add', shape: box([0, 0, 0], [1, 0, 0]), color: '#a00' });
    const gate = await ada.place({ kind: 'gate', ...box([9, 0, 0], [9, 3, 5]) });
    await assert.rejects(ben.undo(), REFUSAL);
    await ben.edit({ tool: 'paint', shape: cell(1, 0, 0), color: '#00b' });
    await ada.undo();
    assert.deepEqual([row(), ids()], [[null, '#0000bb'], [gate]]);
    assert.notEqual(ada.world.voxel(9, 3, 5), null);
    await assert.rejects(ada.undo(), REFUSAL);
    await ada.dismantle(gate);
    await ada.redo();
    assert.deepEqual([row(), ids()], [['#aa0000', '#0000bb'], []]);
    await assert.rejects(ada.redo(), REFUSAL);
  }));

test("a player's open gate leaves its box empty", () =>
  withPlayers(async (ada) => {
    const column = (): boolean[] => [0, 1, 2].map((y) => ada.world.voxel(5, y, 5) !== null);
    await ada.edit({ tool: 'add', shape: box([0, 0, 0], [9, 2, 9]), color: '#853' });
    const gate = await ada.place({ kind: 'gate', ...box([5, 0, 0], [5, 2, 9]), height: 1 });
    assert.deepEqual(column(), [true, false, false]);
    await ada.adjust(gate, { height: 0 });
    assert.deepEqual(column(), [false, false, false]);
    await ada.dismantle(gate);
    assert.deepEqual(column(), [false, false, false]);
  }));

test('a player outlasts a restart, and a closed one rejects edits', async () => {
  const options = { port: await freePort(), data: newFolder() };
  let server = await startServer(options);
  assert.equal(new URL(server.url).port, String(options.port));
  const player = await connect(await server.importWorld(slopeGrid(), { size: 32, relief: 4 }));
  try {
    await player.edit({ tool: 'add', shape: cell(0, 14, 0), color: '#a00' });
    await server.close();
    const waiting = player.edit({ tool: 'add', shape: cell(1, 14, 0), color: '#00b' });
    server = await startServer(options);
    await waiting;
    assert.deepEqual([player.world.voxel(0, 14, 0), player.world.voxel(1, 14, 0)], ['#aa0000', '#0000bb']);
  } finally {
    await player.close();
    await server.close();
  }
  await assert.rejects(player.edit({ tool: 'remove', shape: cell(0, 14, 0) }));
});

test('startServer takes the flags of serve in camel case', async () => {
  const port = await freePort();
  const options: ServerOptions = {
    port,
    host: '127.0.0.1',
    data: newFolder(),
    publicUrl: `http://127.0.0.1:${port}/sandbox`,
    lan: false,
    https: false,
    hostKey: 'key',
    metricsToken: 'token',
    trustProxy: 1,
    maxWorlds: 5,
    maxOpenWorlds: 5,
    maxPlayers: 5,
    maxMemory: 512,
    logLevel: 'silent',
  };
  const server = await startServer(options);
  try {
    const link = await server.createWorld({ ...EMPTY, name: 'Pond' });
    assert.ok(link.startsWith(`${options.publicUrl}/#`));
    const world = await request(options.publicUrl!, 'GET /api/world', { secret: secretOf(link) });
    assertHas(await world.json(), { name: 'Pond', role: 'owner' });
    assertHas(await (await request(server.url, 'GET /api/server')).json(), { needsHostKey: true });
    assert.equal((await request(server.url, 'GET /metrics', { secret: 'token' })).status, 200);
  } finally {
    await server.close();
  }
  const missing: ServerOptions = {
    port: 0,
    data: newFolder(),
    https: true,
    cert: 'none.pem',
    key: 'none.pem',
  };
  await assert.rejects(startServer(missing), /none\.pem/);
});
