/** docs/hosting.md: the flags of `serve`, their variables, the log and stopping. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { get } from 'node:https';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect, startServer } from 'spillway';
import {
  assertHas,
  EMPTY,
  freePort,
  linksIn,
  newFolder,
  request,
  secretOf,
  serve,
  until,
} from './support.js';

/** An empty folder would get the valley, which takes seconds to make. */
async function folderWithWorlds(): Promise<{ data: string; secrets: string[] }> {
  const data = newFolder();
  const server = await startServer({ port: 0, data });
  const secrets = [secretOf(await server.createWorld(EMPTY)), secretOf(await server.createWorld(EMPTY))];
  await server.close();
  return { data, secrets };
}

test('serve takes the flags of a public server, logs in JSON and stops on SIGTERM', async (t) => {
  const [{ data, secrets }, port] = [await folderWithWorlds(), await freePort()];
  const base = `http://127.0.0.1:${port}/sandbox`;
  const address = `--port ${port} --host 127.0.0.1 --public-url ${base} --trust-proxy 2`;
  const limits = '--max-worlds 2 --max-open-worlds 1 --max-players 1 --max-memory 512';
  const others = '--host-key sesame --metrics-token figures --log-level debug --print-links';
  const server = await serve(
    `serve ${address} ${limits} ${others} --data`,
    { SPILLWAY_HOST_KEY: 'overruled' },
    data,
  );
  t.after(() => server.child.kill('SIGKILL'));
  await until(() => linksIn(server.output.stdout).length >= 2);
  for (const secret of secrets) assert.ok(linksIn(server.output.stdout).includes(`${base}/#${secret}`));
  assertHas(await (await request(base, 'GET /api/server')).json(), { needsHostKey: true, publicUrl: base });

  const makeWorld = async (key: string): Promise<number> =>
    (await request(base, 'POST /api/worlds', { body: { terrain: 'empty' }, headers: { 'X-Host-Key': key } }))
      .status;
  assert.deepEqual([await makeWorld('overruled'), await makeWorld('sesame')], [401, 403]);
  assert.equal((await request(base, 'GET /metrics')).ok, false);
  assert.equal((await request(base, 'GET /metrics', { secret: 'figures' })).ok, true);
  await (await connect(`${base}/#${secrets[0]}`)).close();

  server.child.kill('SIGTERM');
  const { code, stderr } = await server.finished;
  assert.equal(code, 0);
  const lines = stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.ok(lines.every(({ level, time, msg }) => level && time && msg));
  assert.ok(lines.some(({ level }) => level === 'debug'));
  assert.ok(![...secrets, 'sesame', 'figures'].some((secret) => stderr.includes(secret)));
});

test('serve is the default command, reads variables, and serves https with its own or a given certificate', async (t) => {
  const [{ data }, port] = [await folderWithWorlds(), await freePort()];
  const cert = join(data, 'tls/cert.pem');
  async function healthOverHttps(): Promise<number | undefined> {
    const asking = get(`https://127.0.0.1:${port}/health`, { ca: readFileSync(cert), agent: false });
    const [response] = (await once(asking, 'response')) as [IncomingMessage];
    return response.resume().statusCode;
  }

  const variables = {
    SPILLWAY_PORT: String(port),
    SPILLWAY_DATA: data,
    SPILLWAY_HTTPS: 'true',
    SPILLWAY_PUBLIC_URL: '',
  };
  const own = await serve('--no-print-links', variables);
  t.after(() => own.child.kill('SIGKILL'));
  assert.equal(await healthOverHttps(), 200);
  own.child.kill('SIGINT');
  const { code, stdout } = await own.finished;
  assert.deepEqual([code, linksIn(stdout)], [0, []]);

  const made = readdirSync(join(data, 'tls')).map((name) => join(data, 'tls', name));
  const key = made.find((path) => readFileSync(path, 'utf8').includes('PRIVATE KEY'))!;
  const other = (await folderWithWorlds()).data;
  const flags = `--port ${port} --lan --trust-proxy --https --host-key sesame`;
  const given = await serve(flags, {}, '--cert', cert, '--key', key, '--data', other);
  t.after(() => given.child.kill('SIGKILL'));
  assert.equal(await healthOverHttps(), 200);
  given.child.kill('SIGHUP');
  assert.equal((await given.finished).code, 0);
});
