/** docs/cluster.md, and `--database`. It takes the URLs of an empty PostgreSQL database and of a Redis. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect, startServer } from 'spillway';
import { cell, EMPTY, freePort, secretOf, serve, spillway, until } from './support.js';

const [database, redis] = process.argv.slice(2);

test('a world that is restored into PostgreSQL is served by every process of a cluster', async (t) => {
  const link = (await spillway('new empty --size 16,16,16 --name Pond')).trim();
  await spillway('backup worlds.backup');
  await spillway(`restore worlds.backup --database ${database}`);
  assert.ok((await spillway('links Pond', { SPILLWAY_DATABASE: database })).includes(secretOf(link)));

  const ports = [await freePort(), await freePort(), await freePort()];
  const [one, two, three] = ports.map((port) => `127.0.0.1:${port}`);
  const byFlags = await serve(
    `--port ${ports[0]} --database ${database} --redis ${redis} --public-address ${one}`,
  );
  t.after(() => byFlags.child.kill());
  const variables = { SPILLWAY_DATABASE: database, SPILLWAY_REDIS: redis, SPILLWAY_PUBLIC_ADDRESS: two };
  const byVariables = await serve(`--port ${ports[1]}`, variables);
  t.after(() => byVariables.child.kill());
  const byScript = await startServer({ port: ports[2], database, redis, publicAddress: three });
  t.after(() => byScript.close());

  for (const secret of [secretOf(link), secretOf(await byScript.createWorld(EMPTY))]) {
    const players = await Promise.all(
      [one, two, three].map((address) => connect(`http://${address}/#${secret}`)),
    );
    try {
      await players[0].edit({ tool: 'add', shape: cell(1, 1, 1), color: '#c33' });
      await until(() => players.every(({ world }) => world.voxel(1, 1, 1) === '#cc3333'));
    } finally {
      await Promise.all(players.map((player) => player.close()));
    }
  }
});
