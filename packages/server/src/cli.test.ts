import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { writePng } from '@spillway/shared/testing/png';
import { describe, expect, onTestFinished, test } from 'vitest';
import { version } from '../../../package.json';
import { Store } from './storage/store';
import { type Run, serveFolder, spillway } from './testing/command-line';
import { fileOf } from './testing/files';
import { linkAt, SMALL_WORLD, temporaryFolder, testPlayer, testServer } from './testing/fixtures';

test('--help lists the commands', async () => {
  const { code, stdout } = await spillway('--help').finished;
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /Usage: spillway[^]*serve[^]*new[^]*import[^]*inspect[^]*export[^]*backup[^]*restore/,
  );
});

test('--version prints that of the package', async () => {
  expect(await spillway('--version').finished).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

describe('the command prints one clear line and fails for', () => {
  async function expectOneLine({ finished }: Run, reason: RegExp) {
    const { code, stdout, stderr } = await finished;
    expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
      code: 1,
      stdout: '',
      lines: [expect.stringMatching(reason)],
    });
  }

  test('a file that is no PNG, which makes no data folder', async () => {
    const data = join(temporaryFolder(), 'data');
    await expectOneLine(
      spillway('import', fileOf('notes.png', 'hello'), '--data', data),
      /notes.png: This is not a PNG/,
    );
    expect(existsSync(data)).toBe(false);
  });

  test('a file that is not there', () =>
    expectOneLine(spillway('inspect', join(temporaryFolder(), 'gone.png')), /gone.png: no such file/));

  test('a busy port', async () => {
    const otherServer = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void otherServer.close());
    await once(otherServer, 'listening');
    const { port } = otherServer.address() as AddressInfo;
    const run = spillway('--port', `${port}`, '--data', temporaryFolder());
    await expectOneLine(run, new RegExp(`port ${port}: another program is using that port`));
  });

  test('a data folder that cannot be written', () =>
    expectOneLine(
      spillway('--port', '0', '--data', join(fileOf('plain', ''), 'worlds')),
      /Cannot keep worlds in .*worlds: not a directory/,
    ));

  test.each([
    [['lsit'], /no such command.*list/],
    [['--host-key', 'open', 'sesame'], /^(?!.*sesame).*needs quotes/],
    [['--lan', 'list'], /goes before its flags: spillway list/],
    [['new', 'moon'], /moon.*valley, earth-dam.*island/],
    [['new', 'canal', '--size', '64x32x64'], /such as 128,64,128/],
    [['new', 'village', '--size', '64,32,64'], /challenge has its own land/],
    [['new', 'canal', '--size', '64,300,64'], /16 to 256 voxels high/],
    [['import', 'alp.png', '--crop', '0,0,0,4'], /--crop.*a left, a top, a width and a height/],
    [['import', 'alp.png', '--lowest', '0'], /Add --across and --highest/],
    [['import', 'alp.png', '--across', '9km'], /--across.*a number of metres/],
    [['import', 'alp.png', '--across', '900', '--lowest', '5', '--highest', '5'], /must be above --lowest/],
  ])('%j, which makes no data folder', async (args, reason) => {
    const data = join(temporaryFolder(), 'data');
    await expectOneLine(spillway(...args, '--data', data), reason);
    expect(existsSync(data)).toBe(false);
  });

  test('a port out of range', () => expectOneLine(spillway('--port', '70000'), /from 0 to 65535/));
});

async function headerAt(link: string, data: string) {
  const store = await Store.open(data);
  onTestFinished(() => store.close());
  const { snapshot } = await store.copyOf((await store.access.find(new URL(link).hash.slice(1)))!.worldId);
  return snapshot.image.header;
}

test('new makes the world that was asked for, and prints only its link', async () => {
  const data = temporaryFolder();
  const flags = ['--seed', '7', '--size', '40,24,32', '--name', 'Skye', '--data', data];
  const { code, stdout } = await spillway('new', 'island', ...flags).finished;
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^http:\S+#[0-9a-f]{32}\n$/)]);
  expect((await headerAt(stdout, data)).charter).toMatchObject({
    name: 'Skye',
    size: [40, 24, 32],
    origin: { generator: 'island', seed: 7 },
  });
});

test('import gives a world true metres, below the sea too', async () => {
  const data = temporaryFolder();
  const file = fileOf('ramp.png', writePng({ width: 64, height: 20, depth: 8, pixel: (x) => [x] }));
  const flags = ['--height', '20', '--across', '1600', '--lowest', '-430.5', '--highest', '569.5'];
  const { stdout } = await spillway('import', file, ...flags, '--data', data).finished;
  expect((await headerAt(stdout, data)).charter.scale).toEqual({
    metresPerColumn: 25,
    metresPerLayer: 50,
    baseMetres: -430.5 - 8 * 50,
  });
});

test('import crops, floods and names a world, and says how it read the file', async () => {
  const data = temporaryFolder();
  const file = fileOf(
    'Мой берег.PNG',
    writePng({ width: 64, height: 40, depth: 8, pixel: (x) => [127, 192 + x, 0] }),
  );
  const flags = ['--crop', '4,0,40,20', '--size', '80', '--sea-level', '-40', '--encoding', 'terrarium'];
  const { stdout, stderr } = await spillway('import', file, ...flags, '--across', '640', '--data', data)
    .finished;
  expect(stderr).toMatch(/^A heightmap .* read as a Terrarium tile, with values from -64 to -1 m/);
  expect(await headerAt(stdout, data)).toMatchObject({
    charter: { name: 'Мой берег', size: [80, 64, 40], scale: { metresPerColumn: 5 } },
    settings: { edges: 'sea' },
  });
});

// A ramp of 64 levels. In 16 bits they all have the same high byte, so 8 bits of precision would flatten it.
describe.each([
  { depth: 8, low: 100 },
  { depth: 16, low: 0xc010 },
] as const)('a grey PNG of $depth bits', ({ depth, low }) => {
  const ramp = () => fileOf('ramp.png', writePng({ width: 64, height: 20, depth, pixel: (x) => [low + x] }));

  test('is inspected at full precision', async () => {
    const { code, stdout } = await spillway('inspect', ramp(), '--json').finished;
    expect([code, JSON.parse(stdout)]).toEqual([0, { width: 64, height: 20, min: low, max: low + 63 }]);
  });

  test('is imported at full precision, beside a running server', async () => {
    const data = temporaryFolder();
    const server = await testServer({ data });
    const { code, stdout } = await spillway('import', ramp(), '--height', '63', '--data', data).finished;
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^http:\S+#[0-9a-f]{32}\n$/)]);
    const { world } = await testPlayer(linkAt(server.url, stdout));
    const groundAt = (x: number) =>
      Array.from({ length: world.size[1] }, (_, y) => world.voxel(x, y, 7)).indexOf(null);
    const columns = Array.from({ length: 64 }, (_, x) => x);
    expect(columns.map((x) => groundAt(x) - groundAt(0))).toEqual(columns);
  });
});

test('an acknowledged edit outlives SIGKILL, and moving water outlives Ctrl+C', async () => {
  const data = temporaryFolder();
  const maker = await testServer({ data });
  await maker.createWorld(SMALL_WORLD);
  await maker.close();

  const first = await serveFolder(data);
  expect(first.output.stdout).toMatch(/Only this machine can reach it.*--host 0.0.0.0/);
  const ada = await testPlayer(first.links[0]);
  await ada.configure({ speed: 0 });
  await ada.edit({
    tool: 'flood',
    shape: {
      box: [
        [0, 0, 0],
        [3, 7, 15],
      ],
    },
  });
  await ada.step(10);
  await ada.edit({ tool: 'add', shape: { sphere: [4, 2, 8], radius: 2 }, color: '#c33' });
  first.child.kill('SIGKILL');
  await first.finished;
  await ada.close();

  const second = await serveFolder(data);
  const bob = await testPlayer(second.links[0]);
  expect([bob.world.voxel(4, 2, 8), bob.world.hash()]).toEqual(['#cc3333', ada.world.hash()]);
  await bob.step(10);
  second.child.kill('SIGINT');
  expect(await second.finished).toMatchObject({ code: 0, stderr: '' });
  await bob.close();

  const cy = await testPlayer(linkAt((await testServer({ data })).url, second.links[0]));
  expect(cy.world.hash()).toBe(bob.world.hash());
  expect(cy.world.hash()).not.toBe(ada.world.hash());
});
