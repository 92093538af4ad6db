import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { renderUnicodeCompact } from 'uqr';
import { expect, onTestFinished, test } from 'vitest';
import { parseOptions } from '../../server-options';
import { Store } from '../../storage/store';
import { serveFolder, spillwayWith } from '../../testing/command-line';
import { SMALL_WORLD, temporaryFolder, testPlayer, until } from '../../testing/fixtures';
import { banner, mayPrintLinks } from '../serve-banner';

const smallWorld = () => generateWorld(SMALL_WORLD);

async function openStore(data: string) {
  const store = await Store.open(data);
  onTestFinished(() => store.close());
  return store;
}

test("a script's pipe gets the owners' links of worlds that were there, the oldest first", async () => {
  const data = temporaryFolder();
  const store = await openStore(data);
  const worlds = [await store.add(smallWorld()), await store.add(smallWorld())];
  const { links, output } = await serveFolder(data);
  const { origin } = new URL(links[0]);
  expect(links).toEqual(worlds.map(({ links }) => `${origin}/#${links.owner}`));
  expect(output.stdout).toContain(`Home page: ${origin}/\n`);
});

test('a service writes JSON lines and no secret, and stops cleanly on SIGTERM', async () => {
  const data = temporaryFolder();
  const { links } = await (await openStore(data)).add(smallWorld());
  const { child, output, finished } = spillwayWith({
    SPILLWAY_PORT: '0',
    SPILLWAY_DATA: data,
    SPILLWAY_TRUST_PROXY: 'true',
    SPILLWAY_HOST_KEY: 'open-sesame',
    SPILLWAY_LOG_LEVEL: 'debug',
  });
  await until(() => output.stderr.includes('Started') || child.exitCode !== null);
  const [home] = /http:\S+/.exec(output.stdout)!;
  await testPlayer(`${home}#${links.owner}`);
  await fetch(`${home}${links.edit}?key=open-sesame`, { headers: { 'X-Host-Key': 'open-sesame' } });
  child.kill('SIGTERM');

  const { code, stdout, stderr } = await finished;
  expect(code).toBe(0);
  expect(stdout).toContain('"spillway links"');
  for (const secret of [...Object.values(links), 'open-sesame'])
    expect(stdout + stderr).not.toContain(secret);
  const lines = stderr
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: 'debug', route: '/api/join', status: 200 }));
  expect(lines).toContainEqual(expect.objectContaining({ route: 'other', status: 404 }));
  expect(lines.at(-1)).toMatchObject({ level: 'info', msg: 'Stopped' });
});

test.each([
  [{ host: '::1' }, true],
  [{ host: '0.0.0.0' }, false],
  [{ lan: true }, false],
  [{ publicUrl: 'https://example.org' }, false],
])('with %j, whether a pipe gets links is %s', (options, expected) => {
  expect(mayPrintLinks(parseOptions(options), { fd: 1, isTTY: false })).toBe(expected);
  expect(mayPrintLinks(parseOptions(options), { fd: 1, isTTY: true })).toBe(true);
});

test('--lan shows the QR code of the home page on the network', async () => {
  const world = await (await openStore(temporaryFolder())).add(smallWorld());
  const server = { origin: 'http://localhost:2567', networkOrigins: () => ['http://10.0.0.5:2567'] };
  const text = banner(server, parseOptions({ lan: true }), [world]);
  expect(text).toContain('reach it at http://10.0.0.5:2567/\n');
  expect(text).toContain(renderUnicodeCompact('http://10.0.0.5:2567/', { border: 2 }));
});

test('servers that start at once on an empty database make one world', async () => {
  const data = temporaryFolder();
  const stores = [await openStore(data), await openStore(data), await openStore(data)];
  let generated = 0;
  await Promise.all(stores.map((store) => store.addFirst(() => (generated++, smallWorld()))));
  expect([generated, await stores[0].count()]).toEqual([3, 1]);
  const [{ id }] = await stores[0].list();
  expect((await stores[0].copyOf(id)).snapshot.image.header.charter.size).toEqual(SMALL_WORLD.size);
});
