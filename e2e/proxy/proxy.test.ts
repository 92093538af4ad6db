/** `npm run test:proxy`: tests the page as it is hosted, behind the nginx recipe of the docs and over https. */
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, startServer } from 'spillway';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePorts, startNginx } from '../../tests/services';
import { launchBrowser, PLAIN_HOST } from '../support/browser';
import { box, eventually } from '../support/harness';
import { Tab } from '../support/tab';

const manual = await readFile(new URL('../../docs/hosts/hosting.md', import.meta.url), 'utf8');
const RECIPE = /```nginx\n(.*?)```/s.exec(manual)[1];
const UPSTREAM = 'http://127.0.0.1:2567';
const FLOOR = [8, 1, 8];

let browser;
beforeAll(async () => {
  browser = await launchBrowser({ webgpu: true, full: true });
});
afterAll(() => browser.close());

/** Makes the data folder of a stopped server, with a world that has a floor to dig in. */
async function prepareWorld() {
  const data = await mkdtemp(join(tmpdir(), 'spillway-proxy-'));
  onTestFinished(() => rm(data, { recursive: true }));
  const server = await start({ data });
  const link = await server.createWorld({ size: [16, 16, 16], terrain: 'empty' });
  const bot = await connect(link);
  await bot.edit({ tool: 'add', shape: box([0, 0, 0], [15, 1, 15]), color: '#d9c78f' });
  await bot.close();
  await server.close();
  return { data, fragment: new URL(link).hash };
}

async function start(options) {
  const server = await startServer({ port: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

async function openTab() {
  const tab = await Tab.visit(browser, 'about:blank', { pixelRatio: 0.3, skipsFrames: true });
  onTestFinished(() => tab.close());
  await tab.page.evaluateOnNewDocument(() =>
    addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, sourceFile }) =>
      console.error(`Against ${effectiveDirective}: ${blockedURI} in ${sourceFile}`),
    ),
  );
  return tab;
}

/** Digs in the page, then restarts the server from its data folder and looks for the hole. */
async function expectStoredEdit(tab, server, { data, fragment }) {
  await tab.loaded();
  await tab.drawn();
  const before = await tab.ask((game) => game.replica.world.voxels.chunk(0).join());
  await tab.press('Dig');
  await tab.clickAt([8.5, 2, 8.5]);
  await tab.until((game, before) => game.replica.world.voxels.chunk(0).join() !== before, before);
  await tab.drawn();
  expect(tab.errors).toEqual([]);

  await tab.page.goto('about:blank');
  await server.close();
  const bot = await connect(`${(await start({ data })).url}/${fragment}`);
  onTestFinished(() => bot.close());
  expect([bot.world.voxel(...FLOOR), bot.world.voxel(0, 0, 0)]).toEqual([null, '#d9c78f']);
}

describe.each([
  { proxy: 'passes the prefix on', strips: false },
  { proxy: 'strips the prefix', strips: true },
])('behind an nginx that $proxy', ({ strips }) => {
  async function host(data) {
    const [port] = await freePorts(1);
    const base = `http://${PLAIN_HOST}:${port}/sandbox`;
    const server = await start({ data, trustProxy: 1, publicUrl: strips ? undefined : base });
    const upstream = `http://127.0.0.1:${new URL(server.url).port}${strips ? '/' : ''}`;
    expect(RECIPE).toContain(UPSTREAM);
    const direct = base.replace(PLAIN_HOST, '127.0.0.1');
    const locations = `location / { return 404; }\n${RECIPE.replace(UPSTREAM, upstream)}`;
    const nginx = await startNginx(`server { listen 127.0.0.1:${port}; ${locations} }`, direct);
    onTestFinished(() => nginx.stop());
    return { server, nginx, base, direct };
  }

  test.each(['/', ''])('a link at /sandbox%s opens its world, and an edit is stored', async (slash) => {
    const world = await prepareWorld();
    const { server, nginx, base } = await host(world.data);
    const tab = await openTab();
    await tab.page.goto(base + slash + world.fragment);
    expect(await tab.page.evaluate(() => location.pathname)).toBe('/sandbox/');
    await expectStoredEdit(tab, server, world);

    await eventually(nginx.readAccessLog).toMatch(/"GET \/sandbox\/\S+ HTTP\/1.1" 101/);
    const log = await nginx.readAccessLog();
    expect(log).not.toContain(world.fragment.slice(1));
    expect(log).not.toMatch(/"[A-Z]+ \/(?!sandbox)/);
  });

  test('the home page shows its pictures, health is open, and metrics are not', async () => {
    const { base, direct } = await host((await prepareWorld()).data);
    const tab = await openTab();
    await tab.page.goto(base);
    await tab.page.waitForFunction(() => [...document.images].some((image) => image.naturalWidth > 0));
    expect(tab.errors).toEqual([]);
    expect((await fetch(`${direct}/health`)).status).toBe(200);
    expect((await fetch(`${direct}/metrics`)).status).toBe(403);
  });
});

test('past the warning of its own certificate, the page has WebGPU and an encrypted socket', async () => {
  const world = await prepareWorld();
  const server = await start({ data: world.data, https: true });
  const address = `${PLAIN_HOST}:${new URL(server.url).port}`;
  const tab = await openTab();
  const network = await tab.page.createCDPSession();
  await network.send('Network.enable');
  const sockets = [];
  network.on('Network.webSocketCreated', ({ url }) => sockets.push(new URL(url).origin));

  await expect(tab.page.goto(`http://${address}/${world.fragment}`)).rejects.toThrow(
    /CERT_AUTHORITY_INVALID/,
  );
  await tab.page.locator('#details-button').click();
  await Promise.all([tab.page.waitForNavigation(), tab.page.locator('#proceed-link').click()]);
  await tab.loaded();
  expect(await tab.ask((game) => game.stage.graphics.backend)).toBe('WebGPU');
  await expectStoredEdit(tab, server, world);
  expect(sockets).toEqual([`wss://${address}`]);
});
