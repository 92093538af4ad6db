import { formatLink } from '@spillway/shared/sync/replica/connection';
import { expect, onTestFinished, test } from 'vitest';
import { spillway } from '../../packages/server/src/testing/command-line';
import { temporaryFolder, testPlayer, until } from '../../packages/server/src/testing/fixtures';
import { requestSeat } from '../../packages/server/src/testing/raw-client';
import { request } from '../requests';
import { freePorts, query, startRedis } from '../services';
import { newDatabase, POSTGRES, REDIS, startCluster } from './cluster';
import { Crowd, POUR } from './crowd';

test('without Redis the rooms play on, and when it is back the processes find each other again', async () => {
  let redis = await startRedis();
  onTestFinished(() => redis.stop());
  const cluster = await startCluster(redis.url);
  const { id, links } = cluster.worlds[0];
  const [holder, other] = cluster.nodes;
  const [near, far] = cluster.nodes.map(({ origin }) => formatLink(origin, links.edit));
  const crowd = await Crowd.join([near, near]);
  const second = cluster.worlds[1];

  await redis.stop();
  await until(() => cluster.nodes.every((node) => node.count('Lost Redis') === 1));
  await crowd.secondsUntilAllEdit();
  await testPlayer(near);
  // A world can still be opened, and an owner's change reaches it when its lease is next renewed.
  const pupil = await testPlayer(formatLink(other.origin, second.links.edit));
  const [response] = await Promise.all([
    requestSeat(far),
    request(formatLink(holder.origin, second.links.owner), 'PATCH', '/world', { frozen: true }),
  ]);
  expect([response.status, await response.json()]).toEqual([
    503,
    { error: expect.stringMatching(/does not answer/) },
  ]);
  await expect(pupil.edit(POUR)).rejects.toThrow(/frozen/);

  redis = await startRedis(redis.url);
  await testPlayer(far);
  await testPlayer(formatLink(holder.origin, second.links.view));
  await crowd.expectNothingLost(() => cluster.stored(id));
  expect(cluster.nodes.map((node) => node.count('Opened a world'))).toEqual([1, 1]);

  await redis.stop();
  for (const { child } of cluster.nodes) child.kill('SIGTERM');
  for (const { finished } of cluster.nodes) expect((await finished).code).toBe(0);
});

test('while the database is down no edit is lost or refused, and every player gets back in', async () => {
  const cluster = await startCluster();
  const { id, links } = cluster.worlds[0];
  const link = formatLink(cluster.proxyUrl, links.edit);
  const crowd = await Crowd.join(new Array<string>(5).fill(link));
  const name = cluster.databaseName;

  await query(POSTGRES, `alter database ${name} allow_connections false`);
  await query(POSTGRES, `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
  // The room either waits, or has closed because it cannot tell whether its last write went through.
  await until(() =>
    cluster.nodes.some((node) => node.count('Could not renew') + node.count('Lost a world') > 0),
  );
  expect((await requestSeat(link)).status).toBeGreaterThanOrEqual(500);
  await query(POSTGRES, `alter database ${name} allow_connections true`);

  await crowd.secondsUntilAllEdit();
  await crowd.expectNothingLost(() => cluster.stored(id));
});

test('a Redis that cannot be used stops the start with the reason, and without the password', async () => {
  const database = await newDatabase();
  const [unused] = await freePorts(1);
  const { port } = new URL(REDIS);
  const cases = [
    [`redis://:hunter2@127.0.0.1:${unused}`, `port ${unused}: connection refused.`],
    [`redis://:hunter2@127.0.0.1:${port}`, `port ${port}: the user or password is wrong or missing.`],
    [`redis://127.0.0.1:${port}`, `port ${port}: the user or password is wrong or missing.`],
  ];
  for (const [redis, reason] of cases) {
    const flags = ['--database', database.url, '--redis', redis, '--public-address', 'example.org/node/1'];
    const { code, stdout, stderr } = await spillway('--port', '0', '--data', temporaryFolder(), ...flags)
      .finished;
    expect({ code, stdout, stderr }).toEqual({
      code: 1,
      stdout: '',
      stderr: `spillway: Cannot use Redis at 127.0.0.1 ${reason}\n`,
    });
  }
});
