/** How real servers treat their data folder. The tests of a disk that is really full are in `tests/disk/`. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseLink } from '@spillway/shared/sync/replica/connection';
import { expect, test } from 'vitest';
import { connect } from '../../index';
import { serveFolder, spillway, spillwayUnderFileLimit, untilServing } from '../../testing/command-line';
import { linkAt, SMALL_WORLD, temporaryFolder, testPlayer, testServer, until } from '../../testing/fixtures';
import { DATABASE_FILE } from './sqlite';

const block = (x: number) =>
  ({ tool: 'add', shape: { sphere: [x, 4, 4], radius: 0 }, color: '#c33' }) as const;

async function folderWithWorld(): Promise<string> {
  const data = temporaryFolder();
  const server = await testServer({ data });
  await server.createWorld(SMALL_WORLD);
  await server.close();
  return data;
}

test('a second server is refused and a command is not, and a killed server blocks nobody', async () => {
  const data = await folderWithWorld();
  const first = await serveFolder(data);
  const [second, list] = await Promise.all(
    [['--port', '0'], ['list']].map((args) => spillway(...args, '--data', data).finished),
  );
  expect(second).toMatchObject({ code: 1, stdout: '' });
  expect(second.stderr).toBe(
    `spillway: Another Spillway server is using ${data}. Stop it, or choose another data folder.\n`,
  );
  expect(list).toMatchObject({ code: 0, stderr: '' });

  first.child.kill('SIGKILL');
  await first.finished;
  await testPlayer(linkAt((await testServer({ data })).url, first.links[0]));
});

test('when acknowledged edits are lost, the host and the owner are told, and the owner can go on', async () => {
  const data = await folderWithWorld();
  const killed = await serveFolder(data);
  const player = await connect(killed.links[0]);
  for (const x of [1, 2, 3]) await player.edit(block(x));
  killed.child.kill('SIGKILL');
  await Promise.all([killed.finished, player.close()]);
  rmSync(join(data, `${DATABASE_FILE}-wal`));

  const { links, output } = await serveFolder(data);
  await until(() =>
    output.stderr.includes('will not open, because the database has lost its last 3 changes'),
  );
  await expect(connect(links[0])).rejects.toThrow(/lost its last 3 changes.*owner can restore a checkpoint/);

  const { base, secret } = parseLink(links[0]);
  const [url, headers] = [`${base}/api/world/checkpoints`, { Authorization: `Bearer ${secret}` }];
  const [{ id }] = await (await fetch(url, { headers })).json();
  await fetch(`${url}/${id}/restore`, { method: 'POST', headers, body: '{"what":"all"}' });
  await (await testPlayer(links[0])).edit(block(4));
});

test("a server that cannot write does not start, or fails its health check, and gives SQLite's reason", async () => {
  const data = await folderWithWorld();
  const flags = ['--port', '0', '--data', data];
  const refused = await spillwayUnderFileLimit(40_960, ...flags).finished;
  expect(refused).toMatchObject({ code: 1, stdout: '' });
  expect(refused.stderr).toMatch(/Cannot keep worlds in .*\(SQLITE_IOERR, file too large\)/);

  const { links, output } = await untilServing(spillwayUnderFileLimit(409_600, ...flags));
  const health = async () => (await fetch(`${parseLink(links[0]).base}/health`)).json();
  expect(await health()).toEqual({ status: 'ok' });
  const player = await testPlayer(links[0]);
  // Each edit makes the write-ahead log longer, and the one that meets the limit is never answered.
  const hasFailed = () => output.stderr.includes('SQLITE_IOERR, file too large');
  for (let edits = 0; !hasFailed(); edits++) {
    let isAnswered = false;
    player.edit(block(edits % 16)).then(
      () => (isAnswered = true),
      () => undefined,
    );
    await until(() => isAnswered || hasFailed());
  }
  expect(await health()).toEqual({ status: 'cannot write' });
  await until(() => /cannot be written/.test(output.stderr));
});
