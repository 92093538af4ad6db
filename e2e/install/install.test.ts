/**
 * `npm run test:install`: tests the package as users get it. The tarball is of the working tree. The git URL gives the
 * last commit, which npm builds from nothing.
 */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { launchBrowser } from '../support/browser';

const root = fileURLToPath(new URL('../..', import.meta.url));
const env = {
  ...process.env,
  // Vitest sets this, which would make Vite build the page for development.
  NODE_ENV: undefined,
  // npm would otherwise ask the registry again about each package that it has cached, for each of three installs.
  npm_config_prefer_offline: 'true',
};

async function run(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

const SOURCES = {
  async 'npm pack'(folder) {
    await run(root, 'npm', 'pack', '--pack-destination', folder);
    return join(folder, `spillway-${version}.tgz`);
  },
  'a git URL': () => `git+${pathToFileURL(root)}`,
};

const SCRIPT = `
import { connect, createWorld } from 'spillway';
const offline = createWorld({ size: [16, 16, 16], terrain: 'empty' });
offline.edit({ tool: 'flood', shape: { box: [[0, 0, 0], [3, 3, 3]] } });
offline.step(30);
const player = await connect(process.argv[2]);
await player.edit({ tool: 'add', shape: { box: [[0, 120, 0], [0, 120, 0]] }, color: '#c33' });
console.log(JSON.stringify({ volume: offline.waterVolume(), voxel: player.world.voxel(0, 120, 0) }));
await player.close();
`;

describe.each(Object.keys(SOURCES))('spillway installed from %s', (source) => {
  let folder, app, command, server, link;

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'spillway-install-'));
    app = join(folder, 'app');
    await mkdir(app);
    await writeFile(join(app, 'package.json'), '{ "private": true, "type": "module" }');
    await run(app, 'npm', 'install', '--no-audit', '--no-fund', await SOURCES[source](folder));

    command = join(app, 'node_modules/.bin/spillway');
    server = spawn(command, ['--port', '0'], { cwd: app, env, stdio: ['ignore', 'pipe', 'inherit'] });
    for await (const line of createInterface(server.stdout)) {
      link = /http:\S+#\S+/.exec(line)?.[0];
      if (link) break;
    }
    expect(link, 'the link that spillway prints').toBeDefined();
  });

  afterAll(async () => {
    if (server?.kill()) await once(server, 'exit');
    await rm(folder, { recursive: true, force: true });
  });

  test('prints its version', async () => {
    expect((await run(app, command, '--version')).trim()).toBe(version);
  });

  test('has the decoders and the tables that a GeoTIFF needs', async () => {
    const highest = async (name) => {
      const file = join(root, 'packages/shared/src/testing/geotiffs', name);
      return JSON.parse(await run(app, command, 'inspect', '--json', file)).max;
    };
    expect(await highest('gaps-lerc-zstd.tif')).toBe(264);
    expect(await highest('feet.tif')).toBeCloseTo((276 * 1200) / 3937, 4);
  });

  test('serves every asset of the page', async () => {
    const assets = await readdir(join(app, 'node_modules/spillway/dist/page/assets'));
    expect(assets.filter((name) => name.includes('worker'))).not.toEqual([]);
    for (const name of assets) {
      const response = await fetch(new URL(`assets/${name}`, link));
      expect(response.status, name).toBe(200);
      expect((await response.arrayBuffer()).byteLength, name).toBeGreaterThan(0);
    }
  });

  test('serves a page that joins the world', async ({ onTestFinished }) => {
    const browser = await launchBrowser({ webgpu: false });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const network = await page.createCDPSession();
    await network.send('Network.enable');
    const joined = new Promise((resolve, reject) => {
      page.on('pageerror', reject);
      page.on('response', (response) => {
        if (response.status() >= 400) reject(new Error(`${response.status()} for ${response.url()}`));
      });
      // Only the tiles of a snapshot come in a message this large.
      network.on('Network.webSocketFrameReceived', ({ response }) => {
        if (response.payloadData.length > 4096) resolve(true);
      });
    });
    await Promise.all([joined, page.goto(link)]);
    await page.waitForSelector('canvas');
  });

  test("lets a script import 'spillway', make a world and edit the served one", async () => {
    await writeFile(join(app, 'script.js'), SCRIPT);
    const printed = await run(app, process.execPath, 'script.js', link);
    expect(JSON.parse(printed)).toEqual({ volume: 4 * 4 * 4, voxel: '#cc3333' });
  });

  test('has types that a script checks against', async () => {
    await writeFile(join(app, 'typed.ts'), SCRIPT.replace('process.argv[2]', "''"));
    const tsc = join(root, 'node_modules/typescript/bin/tsc');
    await run(app, process.execPath, tsc, '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts');
  });
});
