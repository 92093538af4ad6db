/** Gives the tests of one file the built server, a browser with WebGPU and a browser without. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, startServer } from 'spillway';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { type Backend, launchBrowser, PLAIN_HOST } from './browser';
import { Tab, type TabOptions } from './tab';

/** A window wide enough that no panel covers its middle. The low pixel ratio keeps software rendering fast. */
export const WIDE_VIEW = { viewport: { width: 1400, height: 900 }, pixelRatio: 0.3 };
export const MEDIUM_VIEW = { viewport: { width: 1000, height: 700 }, pixelRatio: 0.2 };

export const eventually = (read) => expect.poll(read, { timeout: 60_000 });
export const expectText = (tab: Tab, text: string) => eventually(() => tab.text()).toContain(text);
export const box = (low, high) => ({ box: [low, high] });
export const isBlue = ({ red, blue }) => blue > red + 15;

/** `serverOptions` is called as the server starts, so it may use what an earlier `beforeAll` has set up. */
export function useHarness(serverOptions = () => ({})) {
  const browsers = new Map();
  const [tabs, bots] = [[], []];
  let data, server;

  beforeAll(async () => {
    data = await mkdtemp(join(tmpdir(), 'spillway-e2e-'));
    server = await startServer({ port: 0, data, ...serverOptions() });
  });
  afterEach(async () => {
    const errors = tabs.flatMap((tab) => tab.errors);
    await Promise.all([...tabs.splice(0), ...bots.splice(0)].map((client) => client.close()));
    expect(errors).toEqual([]);
  });
  afterAll(async () => {
    for (const browser of browsers.values()) await browser.close();
    await server.close();
    await rm(data, { recursive: true });
  });

  async function visit(backend: Backend, link: string, options?: TabOptions): Promise<Tab> {
    const wanted = { webgpu: backend === 'WebGPU', full: options?.hasPointerLock, shortLived: true };
    const kind = JSON.stringify(wanted);
    if (!browsers.has(kind)) browsers.set(kind, await launchBrowser(wanted));
    const address = new URL(link);
    if (backend === 'WebGL2') address.hostname = PLAIN_HOST;
    if (options?.quality) address.searchParams.set('quality', options.quality);
    tabs.push(
      await Tab.visit(browsers.get(kind), address.href, {
        pixelRatio: 0.4,
        skipsFrames: true,
        ...options,
      }),
    );
    return tabs.at(-1);
  }

  return {
    visit,
    home: () => `${server.url}/`,
    closeAfterTest: (bot) => bots.push(bot),

    /** Creates a paused world, and a bot in it that steps the server's clock. */
    async createWorld(options) {
      const link = await server.createWorld(options);
      const bot = await connect(link, { name: 'Bot' });
      bots.push(bot);
      await bot.configure({ speed: 0 });
      return { link, bot };
    },

    async join(backend: Backend, link: string, options?: TabOptions) {
      const tab = await visit(backend, link, options);
      await tab.loaded();
      expect(await tab.ask((game) => game.stage.graphics.backend)).toBe(backend);
      await tab.settled();
      return tab;
    },

    async restartServer(whileDown: () => Promise<unknown>) {
      const port = Number(new URL(server.url).port);
      for (const tab of tabs) tab.hasLostServer = true;
      await server.close();
      await whileDown();
      server = await startServer({ port, data, ...serverOptions() });
    },
  };
}

/** Waits until a tab has reached the bot's tick, and has verified that its own world has the same hash. */
export async function expectInSync(tab: Tab, bot) {
  await bot.configure({});
  const hash = parseInt(bot.world.hash(), 16);
  await tab.until(
    ({ replica: { verified } }, tick, hash) => verified.tick === tick && verified.hash === hash,
    bot.world.tick,
    hash,
  );
}

/** Waits until the server has stored all of a tab's edits, and the bot has received them. */
export async function untilStored(tab: Tab, bot) {
  await tab.until((game) => game.replica.outbox.commands.length === 0);
  await bot.configure({});
}

const STEPS_AT_ONCE = 60;

const setAnimating = ({ view }, isOn: boolean) => {
  if (isOn) delete view.animator.update;
  else view.animator.update = () => false;
};

/**
 * Steps no faster than the tabs follow, so that none has a reason to skip ahead. In software, foam and particles cost
 * as much as the water, so they move only during the last steps.
 */
export async function stepTogether(bot, tabs: Tab[], steps: number) {
  for (let left = steps; left > 0; left -= STEPS_AT_ONCE) {
    if (steps > STEPS_AT_ONCE) for (const tab of tabs) await tab.ask(setAnimating, left <= STEPS_AT_ONCE);
    await bot.step(Math.min(STEPS_AT_ONCE, left));
    for (const tab of tabs) {
      await tab.until((game, tick) => game.replica.world.tick >= tick, bot.world.tick);
      await tab.ask((game) => game.replica.world.water.idle());
    }
  }
}
