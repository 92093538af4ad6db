import { get } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { log } from '../log';
import { RoomDirectory } from '../rooms/directory';
import { Store } from '../storage/store';
import { linkAt, SMALL_WORLD, testPlayer, testServer } from '../testing/fixtures';
import { requestSeat } from '../testing/raw-client';

async function answerTo(url: string) {
  const response = await fetch(url);
  return [response.status, await response.json()];
}

test('health follows the database', async () => {
  const { url } = await testServer();
  const spies = [
    vi.spyOn(Store.prototype, 'ping').mockRejectedValueOnce(new Error('gone')),
    vi.spyOn(console, 'error').mockReturnValue(),
  ];
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  expect(await answerTo(`${url}/health`)).toEqual([503, { status: 'no database' }]);
  expect(await answerTo(`${url}/health`)).toEqual([200, { status: 'ok' }]);
});

test('while the worlds are being saved, health and the routes say that the server is stopping', async () => {
  const server = await testServer();
  const link = await server.createWorld(SMALL_WORLD);
  let finishSaving!: () => void;
  const saving = new Promise<void>((resolve) => (finishSaving = resolve));
  const spy = vi.spyOn(RoomDirectory.prototype, 'close').mockImplementation(function (this: RoomDirectory) {
    spy.mockRestore();
    return saving.then(() => this.close());
  });
  onTestFinished(() => finishSaving());

  const closing = server.close();
  expect(await answerTo(`${server.url}/health`)).toEqual([503, { status: 'stopping' }]);
  const seat = await requestSeat(link);
  expect([seat.status, seat.headers.get('Retry-After')]).toEqual([503, '2']);
  finishSaving();
  await closing;
  await expect(fetch(`${server.url}/health`)).rejects.toThrow();
});

test('metrics count players, edits, steps and requests, name no path, and name a world only while it is open', async () => {
  const server = await testServer();
  const player = await testPlayer(await server.createWorld(SMALL_WORLD));
  await player.edit({ tool: 'pour', shape: { sphere: [1, 1, 1], radius: 0 } });
  await player.step(3);
  await fetch(`${server.url}/api/sesame`);
  const read = async () => (await fetch(`${server.url}/metrics`)).text();
  const text = await read();
  for (const line of [
    /^spillway_rooms 1$/m,
    /^spillway_players 1$/m,
    /^spillway_edits_total [1-9]/m,
    /^spillway_steps_total [1-9]/m,
    /^spillway_refusals_total 0$/m,
    /^spillway_tick_seconds_count [1-9]/m,
    /^spillway_request_seconds_count{method="POST",route="\/api\/join",status="200"} 1$/m,
    /^spillway_world_cpu_seconds_total{world="[0-9a-f]{16}"} [\d.]*[1-9]/m,
    /^spillway_world_memory_bytes{world="[0-9a-f]{16}"} [1-9]/m,
    /^spillway_threads 0$/m,
    /^spillway_thread_deaths_total 0$/m,
    /^process_resident_memory_bytes [1-9]/m,
  ])
    expect(text).toMatch(line);
  expect(text).not.toContain('sesame');

  const [, id] = /world="(\w+)"/.exec(text)!;
  const asLink = await fetch(`${server.url}/api/world`, { headers: { Authorization: `Bearer ${id}` } });
  expect(asLink.status).toBe(404);
  await player.close();
  await expect.poll(read, { timeout: 60_000 }).not.toContain(id);
});

test.each<[string | undefined, Record<string, string>, number]>([
  [undefined, { 'X-Forwarded-For': '10.0.0.1' }, 403],
  ['sesame', {}, 401],
  ['sesame', { Authorization: 'Bearer barley' }, 401],
  ['sesame', { Authorization: 'Bearer sesame', 'X-Forwarded-For': '10.0.0.1' }, 200],
])('with the token %s, metrics answer %j with %i', async (metricsToken, headers, status) => {
  const { url } = await testServer({ metricsToken });
  expect((await fetch(`${url}/metrics`, { headers })).status).toBe(status);
});

test('answers carry a strict policy, which does not ask for https', async () => {
  const { headers } = await fetch(`${(await testServer()).url}/api/server`);
  expect(headers.get('Content-Security-Policy')).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(headers.get('Content-Security-Policy')).not.toMatch(/'unsafe-|upgrade-insecure|ws:/);
  expect(headers.get('X-Content-Type-Options')).toBe('nosniff');
  expect(headers.get('Strict-Transport-Security')).toBeNull();
});

test.each([
  ['http://127.0.0.1:9/dem/{z}/{x}/{y}.png?key=1', ' http://127.0.0.1:9/dem/', '127.0.0.1:9'],
  ['off', '', undefined],
])(
  'with tiles from %s, the page is told of them and may reach nothing else',
  async (tiles, allowed, credit) => {
    const response = await fetch(`${(await testServer({ tiles })).url}/api/server`);
    expect(response.headers.get('Content-Security-Policy')).toContain(
      `connect-src 'self' blob: data:${allowed};`,
    );
    expect((await response.json()).tiles).toEqual(credit ? { url: tiles, credit, maxZoom: 15 } : null);
  },
);

test.each(['http://127.0.0.1/tiles.png', 'http://127.0.0.1;x/{z}/{x}/{y}', 'none'])(
  'the tiles %s are refused',
  async (tiles) => {
    await expect(testServer({ tiles })).rejects.toThrow(/tiles must be off, or a URL/);
  },
);

test('with a public URL, links are at it, and a script joins with or without its prefix', async () => {
  const publicUrl = 'https://example.test/sandbox';
  const server = await testServer({ publicUrl });
  const link = await server.createWorld(SMALL_WORLD);
  expect(link.split('#')[0]).toBe(`${publicUrl}/`);
  for (const base of [server.url, `${server.url}/sandbox`]) {
    expect(await answerTo(`${base}/api/server`)).toMatchObject([200, { publicUrl }]);
    expect((await testPlayer(linkAt(base, link))).world.size).toEqual(SMALL_WORLD.size);
  }
});

test("another site's page gets no socket, and the server's own does", async () => {
  const { url } = await testServer();
  const warning = vi.spyOn(log, 'warn').mockReturnValue();
  onTestFinished(() => warning.mockRestore());
  const upgradeFrom = (Origin: string) =>
    new Promise((resolve, reject) => {
      const handshake = { 'Sec-WebSocket-Version': '13', 'Sec-WebSocket-Key': btoa('sixteen letters.') };
      get(`${url}/a/b`, { headers: { Connection: 'Upgrade', Upgrade: 'websocket', Origin, ...handshake } })
        .on('response', (response) => resolve(response.resume().statusCode))
        .on('upgrade', (response, socket) => (socket.destroy(), resolve(response.statusCode)))
        .on('error', reject);
    });
  expect([await upgradeFrom('https://other.test'), await upgradeFrom(url)]).toEqual([403, 101]);
  expect(warning).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('--public-url'));
});
