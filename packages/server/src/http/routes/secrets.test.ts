import type { Checkpoint, JoinCode, NewWorld } from '@spillway/shared/routes';
import { expect, test } from 'vitest';
import { serveFolder } from '../../testing/command-line';
import { blockVox } from '../../testing/files';
import { temporaryFolder, testPlayer, until } from '../../testing/fixtures';
import { joinRaw } from '../../testing/raw-client';
import { askerAt } from '../../testing/test-api';

test("no secret gets into a real server's output, even at debug level", async () => {
  const [hostKey, wrongKey, token] = ['open-sesame-7', 'open-barley-7', 'the-token-of-ada'];
  const run = await serveFolder(temporaryFolder(), '--log-level', 'debug', '--host-key', hostKey);
  const banner = run.output.stdout;
  const { origin, hash } = new URL(run.links[0]);
  const ask = askerAt(origin);
  const headers = { 'X-Host-Key': hostKey };

  const made = await ask<NewWorld>('POST /import?options={"file":"a.vox"}', {
    headers,
    body: blockVox(2, 2, 2),
  });
  const { links } = made.body;
  async function ownerAsks<Body>(route: string, body?: unknown, status = 200): Promise<Body> {
    const answer = await ask<Body>(route, { secret: links.owner, headers, body });
    expect(answer.status, route).toBe(status);
    return answer.body;
  }
  const ada = await testPlayer(`${origin}/#${links.edit}`);
  await joinRaw(`${origin}/#${links.view}`, { player: token });
  const { code } = await ownerAsks<JoinCode>('POST /world/code', { role: 'edit', minutes: 5 });
  await ownerAsks('POST /code', { code });
  const { id } = await ownerAsks<Checkpoint>('POST /world/checkpoints', { name: 'Dry' });
  await ada.edit({ tool: 'pour', shape: { sphere: [4, 4, 4], radius: 2 } });
  await ownerAsks(`POST /world/checkpoints/${id}/restore`, { what: 'water' });
  await until(() => ada.world.waterVolume() === 0);
  const [copy] = await ownerAsks<NewWorld[]>('POST /world/copies', { names: ['Copy'] });
  const { secret } = await ownerAsks<{ secret: string }>('POST /world/links/edit');

  // Secrets where a careless client would put them.
  await ownerAsks('POST /code', { code }, 404);
  await ownerAsks('POST /code', `{"code":"${code}`, 400);
  await ownerAsks(`GET /world/${links.owner}?secret=${links.owner}`, undefined, 404);
  await ownerAsks(`DELETE /world/checkpoints/${links.view}`, undefined, 404);
  expect((await ask('GET /world', { secret: links.edit })).status).toBe(404);
  expect((await ask('POST /worlds', { headers: { 'X-Host-Key': wrongKey } })).status).toBe(401);
  await ownerAsks('DELETE /world');

  run.child.kill('SIGTERM');
  const { stdout, stderr } = await run.finished;
  // The banner is for the host, and holds the links of the worlds that were there at the start.
  const output = stdout.slice(banner.length) + stderr;
  for (const line of ['Made a world', 'Restored a checkpoint', 'Deleted a world', '/api/code']) {
    expect(output).toContain(line);
  }
  const secrets = [...Object.values(links), ...Object.values(copy.links), secret, hash.slice(1)];
  secrets.push(hostKey, wrongKey, token, code, code.replace('-', ''));
  expect(secrets.filter((one) => output.includes(one))).toEqual([]);
  expect(banner).not.toContain(hostKey);
});
